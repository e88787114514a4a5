"""The card table as HTML: the pieces that each game's `table` module draws with, and how they are laid out.

Fields called markup hold HTML in which users' text is already escaped. Every other field is plain text.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from markupsafe import escape

from engine.answers import theme
from engine.core.record import Player
from engine.core.referee import Outcome, Seat
from engine.core.words import listed, number

KEYS = "1234567890qwetyiopadfghjklzxvb"
"""The key for each card of a hand, left to right. S stops, U undoes, and Streamlit has R and C."""
_FACING = 3


class SeatArea(NamedTuple):
    """One player's side of the table. `badge`, `hand` and `laid` are markup."""

    badge: str
    score: str
    status: str
    hand: str
    laid: str


class Scene(NamedTuple):
    """A view, ready to lay out. `stake` (what is played for), `last` (the last reveal) and `ahead` are markup.

    `story` has a line for each turn so far, and `news` is the part of it that this seat has not yet seen.
    """

    seat: Seat | None
    progress: str
    sides: Sequence[SeatArea]
    stake: str
    last: str
    news: Sequence[str]
    story: Sequence[str]
    result: str = ""
    ahead: str = ""


class Choice(NamedTuple):
    """A button that looks like a card. `name` is what a screen reader says, and `face` is markup."""

    value: Any
    name: str
    face: str
    open: bool = True
    key: str = ""


class Spread(NamedTuple):
    """The cards to choose from, each in a place that it keeps. `columns` is how many fit across a phone."""

    prompt: str
    choices: Sequence[Choice]
    columns: int


def tag(name: str, style: str, inner: str = "", /, **attributes: object) -> str:
    """An element with the style sheet's classes. `inner` is markup; attributes that are None are left out."""
    named = {"class": " ".join(f"fd-{word}" for word in style.split()) or None, **attributes}
    written = "".join(f' {key.replace("_", "-")}="{escape(text)}"' for key, text in named.items() if text is not None)
    return f"<{name}{written}>{inner}</{name}>"


def words(style: str, text: object, name: str = "span", /, **attributes: object) -> str:
    return tag(name, style, escape(text), **attributes)


def tinted(style: str, shade: str, inner: str = "") -> str:
    return tag("span", style, inner, style=f"--tint:{shade}")


def card(style: str, name: str, face: str) -> str:
    return tag("span", f"card {style}", face, role="img", aria_label=name, title=name)


def row(style: str, items: Iterable[str]) -> str:
    """Cards side by side, overlapping where there is no room."""
    return tag("div", f"row {style}", "".join(tag("span", "slot", item) for item in items))


def spot(caption: str, inner: str, style: str = "", fresh: object = None) -> str:
    """A marked place on the felt. It is dealt anew, with its movement, whenever `fresh` changes."""
    return tag("div", f"spot {style}", inner + words("caption", caption), data_fresh=fresh)


def shown_by(name: str, shown: str, best: bool) -> str:
    """One player's part of a reveal."""
    return tag("span", "shown best" if best else "shown", shown + words("by", name.removesuffix(" bot")))


def result(outcome: Outcome, names: Sequence[str], needed: str = "") -> str:
    """`needed` is what a win takes, such as "2 markers", in a game where a lead may not be enough."""
    winners = listed(names[seat] for seat in outcome.winners)
    if outcome.together and len(outcome.winners) in (0, len(names)):
        return "Everybody wins together." if winners else "Everybody loses to the game."
    if not winners:
        return "The game is over. Without every power it has no score."
    scores = outcome.scores or ()
    best = {scores[seat] for seat in outcome.winners if scores}
    ranked = " to ".join(number(one, 2) for one in sorted(scores, reverse=best != {min(scores, default=0)}))
    if outcome.together and outcome.winner is None:
        return f"{winners} win together{ranked and ', '}{ranked}."
    if len(best) > 1 and needed:
        return f"A draw, {ranked}: it takes {needed} to win."
    if len(best) > 1:
        return f"A draw between {winners}: {ranked} is not enough to win."
    return (f"A draw between {winners}" if outcome.drawn else f"{winners} wins") + f"{ranked and ', '}{ranked}."


def seat_colours(players: Sequence[Player]) -> list[str]:
    """Each player's usual colour, unless an earlier seat has it."""
    usual = [theme.colour(player.name) for player in players]
    free = (shade for shade in theme.PALETTE if shade not in usual)
    return [next(free) if shade in usual[:seat] else shade for seat, shade in enumerate(usual)]


def _side(scene: Scene, players: Sequence[Player], seat: Seat, ready: bool = False, controls: str = "") -> str:
    """The status has a line that it shares, so that it moves nothing when it comes and goes."""
    side, name = scene.sides[seat], players[seat].name
    status = tag("span", "status ready", tag("span", "card back") + "Ready") if ready else ""
    status = words("status", side.status) if side.status else status
    head = tag("div", "head", words("name", name, title=name) + side.badge + words("score", side.score))
    body = (controls or side.hand) + tag("div", "front", side.laid + status)
    tint = f"--seat:{seat_colours(players)[seat]}"
    return tag("div", "side out" if side.status else "side", head + body, role="group", aria_label=name, style=tint)


def news(scene: Scene) -> str:
    lines = (words("earlier" * (at < len(scene.news)), line, "p") for at, line in enumerate(scene.news, 1))
    return tag("div", "news", "".join(lines), role="status")


def _story(scene: Scene) -> str:
    lines = "".join(words("", line, "li") for line in scene.story)
    return tag("details", "story", "<summary>Every turn so far</summary>" + tag("ol", "", lines)) if lines else ""


def felt(scene: Scene, inner: str) -> str:
    heading = words("result", scene.result, "p") if scene.result else words("progress", scene.progress, "p")
    return tag("section", "felt", heading + inner, aria_label="The table")


def sides(scene: Scene, players: Sequence[Player]) -> str:
    """Every player's side, and the story so far."""
    drawn = "".join(_side(scene, players, seat) for seat in range(len(players)))
    return tag("div", "sides", drawn) + _story(scene)


def lay_out(scene: Scene, players: Sequence[Player], ready: Collection[Seat] = (), controls: str = "") -> str:
    """The whole table, with the viewer's side nearest. `controls` take the place of the viewer's hand."""
    if scene.result:
        return felt(scene, tag("div", "middle", scene.last) + news(scene) + sides(scene, players))
    near = scene.seat or 0
    far = [_side(scene, players, seat, seat in ready) for seat in range(len(players)) if seat != near]
    seated = scene.seat is not None
    own = _side(scene, players, near, near in ready, controls if seated else "")
    middle = tag("div", "middle", scene.stake + scene.last) + scene.ahead
    others, table = tag("div", "sides", "".join(far)), (middle, news(scene), "" if seated else controls, own)
    # At a large table the others come last, or they would push the viewer's hand off the screen.
    parts = (others, *table) if len(players) <= _FACING else (*table, others)
    return felt(scene, "".join(parts) + _story(scene))
