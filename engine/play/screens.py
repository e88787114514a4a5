"""What each screen of a game in play shows, as HTML. All that a browser learns of a game is made here, from views.

A button carries what it does in `data-act`, and a move also its seat and value.
"""

from engine.core.live_game import LiveGame
from engine.core.record import Record
from engine.core.referee import TABLE, Seat
from engine.core.words import listed
from engine.games.register import tabletop_of
from engine.play import moves
from engine.table import table_html
from engine.table.table_html import Scene, Spread, tag, words

_ALL_AT_ONCE = 15
"""A scorekeeper gets every seat's cards together when each has no more than this, and all no more than three times."""
_WIDE_COLUMNS = 12


def _names(game: LiveGame) -> list[str]:
    return [player.name for player in game.players]


def _scene(game: LiveGame, seat: Seat | None) -> Scene:
    return tabletop_of(game.rules).scene(game.state.view(seat), _names(game))


def _ready(game: LiveGame) -> list[Seat]:
    """Who has committed. Nobody waits for a bot, so it always has."""
    need, waiting = moves.asked(game), moves.waiting(game)
    return [seat for seat in need.seats if seat not in waiting] if need else []


def _spread(game: LiveGame, viewer: Seat | None, seat: Seat) -> Spread:
    need = moves.asked(game)
    assert need is not None
    spread: Spread = tabletop_of(game.rules).spread(
        game.state.view(viewer), need.kind, seat, moves.options(game, seat), _names(game)
    )
    return spread


def _buttons(
    game: LiveGame, spread: Spread, seat: Seat, locked: bool = False, keys: bool = True, then: Seat | None = None
) -> str:
    """`then` is the seat whose cards take the place of these once one is pressed."""
    need = moves.asked(game)
    assert need is not None
    chosen = next((c for c in spread.choices if c.open and game.committed.get(seat, ...) == c.value), None)
    buttons = []
    for choice in spread.choices:
        usable = choice.open and not locked
        key = choice.key if usable and keys and choice.key else None
        hint = tag("kbd", "key", key.upper(), aria_hidden="true") if key and key != str(choice.value) else ""
        style = f"card pick {'chosen' if choice is chosen else '' if choice.open else 'gone'}"
        attributes = {
            "type": "button", "aria_label": choice.name, "aria_keyshortcuts": key, "disabled": None if usable else "",
            "aria_pressed": "true" if choice is chosen else None,
            "data_act": "move", "data_seat": seat, "data_value": moves.spelled(choice.value),
        }  # fmt: skip
        buttons.append(tag("button", style, choice.face + hint, **attributes))
    wide = _WIDE_COLUMNS // spread.columns * spread.columns
    size = f"--columns:{spread.columns};--wide:{wide};--cards:{len(spread.choices)}"
    cards = tag("div", "picks", "".join(buttons), data_kind=need.kind, data_then=then, style=size)
    # A scorekeeper enters every seat's cards, so each prompt carries its seat's colour.
    tint = (
        f"--seat:{table_html.seat_colours(game.players)[seat]}" if game.way == "scorekeeper" and seat != TABLE else None
    )
    prompt = words("prompt whose" if tint else "prompt", spread.prompt, "p", style=tint)
    return tag("div", "spread", prompt + cards, role="group", aria_label=spread.prompt)


def _action(act: str, label: str, style: str = "action", **attributes: object) -> str:
    return words(style, label, "button", type="button", data_act=act, **attributes)


def _waiting_for(game: LiveGame) -> str:
    return f"Waiting for {listed(game.players[seat].name for seat in moves.waiting(game))}"


def for_seat(game: LiveGame, seat: Seat) -> str:
    """The table with one seat's own hand and power."""
    scene, need = _scene(game, seat), moves.asked(game)
    if need is None or seat not in need.seats:
        controls = words("prompt", _waiting_for(game), "p") + scene.sides[seat].hand if need else ""
    elif seat in game.committed:
        controls = _buttons(game, _spread(game, seat, seat)._replace(prompt=_waiting_for(game)), seat, locked=True)
    else:
        controls = _buttons(game, _spread(game, seat, seat), seat)
        # The buttons for a move are the hand itself. Those for a choice are not.
        controls += words("caption", "Your hand", "p") + scene.sides[seat].hand if need.kind == "choice" else ""
    return table_html.lay_out(scene, game.players, _ready(game), controls)


def for_onlooker(game: LiveGame) -> str:
    return table_html.lay_out(_scene(game, None), game.players, _ready(game), words("prompt", _waiting_for(game), "p"))


def covered(game: LiveGame, seat: Seat) -> str:
    """The table that everybody may see, while the screen goes to the next player."""
    name = game.players[seat].name
    # Not Enter, which many press after a card's number.
    lift = _action("uncover", f"Show {name}'s hand", "action main", data_seat=seat, aria_keyshortcuts="Space")
    lift += words("hint", "or press Space", "p")
    cover = tag("div", "cover", words("prompt", f"Pass the screen to {name}", "p") + lift)
    return table_html.lay_out(_scene(game, None), game.players, _ready(game), cover)


def for_scorekeeper(game: LiveGame) -> str:
    """The cards to tap come first, under the thumb; the table follows."""
    scene, need = _scene(game, None), moves.asked(game)
    undo = _action("undo", "Undo", aria_keyshortcuts="u", disabled=None if moves.can_undo(game) else "")
    if need is None:
        more = _action("play-on", "They play another round") if moves.can_play_on(game) else ""
        return table_html.felt(
            scene, tag("div", "actions", undo + more) + table_html.news(scene) + table_html.sides(scene, game.players)
        )
    first, *later = moves.waiting(game)
    spreads = {seat: _spread(game, None, seat) for seat in need.seats}
    if len(spreads[first].choices) * max(len(spreads), 3) > 3 * _ALL_AT_ONCE:
        entered = [c.name for s, v in game.committed.items() for c in spreads[s].choices if c.value == v]
        prompt = spreads[first].prompt + (f"… ({entered[-1]})" if entered else "")
        spreads = {first: spreads[first]._replace(prompt=prompt)}
    then = later[0] if later and len(spreads) == 1 else None
    cards = "".join(_buttons(game, spread, seat, keys=seat == first, then=then) for seat, spread in spreads.items())
    if scene.result:
        scene = scene._replace(result="", progress="The game is over", stake="")
    top = tag("div", "keeping", scene.stake + tag("div", "beside", table_html.news(scene) + undo))
    return table_html.felt(scene, top + cards + table_html.sides(scene, game.players))


def ending(record: Record) -> str:
    """The last position. An abandoned game has no next card and no hands, and its powers are face up."""
    table, names = tabletop_of(record.rules), [player.name for player in record.players]
    scene = table.scene(record.state.view(None), names)
    if not record.outcome().finished:
        round_, turn = max((step.round, step.turn) for step in record.steps)
        own = [table.scene(record.state.view(seat), names).sides[seat] for seat in range(len(names))]
        scene = scene._replace(
            result=f"Abandoned after round {round_}, turn {turn}.",
            sides=[side._replace(hand="", status="") for side in own],
            news=scene.story[-1:],
        )
    return table_html.lay_out(scene, record.players)
