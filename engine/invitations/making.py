"""Making an invitation: one web page that carries the rules, the lesson and Facedown's own playing code."""

import io
import zipfile
from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import jinja2
import markupsafe
from markupsafe import Markup

from engine.core.choosing import LEARNER, Weights
from engine.core.errors import FacedownError
from engine.core.paths import TABLE_ASSETS
from engine.core.record import Player
from engine.core.referee import play_out
from engine.core.rule_set_notes import Notes
from engine.core.rules import Rules
from engine.core.words import count, quoted
from engine.games.register import game_of, tabletop_of
from engine.invitations import codes
from engine.invitations.visiting import VISITOR
from engine.lab.learning.players import learnt, why_no_learner
from engine.lab.watching import Watch, unwatched
from engine.rulesets import rulebook_html
from engine.rulesets.rulebook import Rulebook, lesson, rulebook, told_apart
from engine.store import invitations
from engine.store.database import Store
from engine.store.invitations import Invitation
from engine.table import table_html
from engine.table.table_html import tag
from engine.table.teaching import NAMES, Beat

PYODIDE = "314.0.8"
RUNTIME = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE}/"
HOSTING = (
    "Netlify Drop: drag a folder onto app.netlify.com/drop, with the file in it named index.html.",
    "itch.io: make an HTML project, upload the file, and tick that it is played in the browser.",
    "GitHub Pages: add the file to a public repository, and switch Pages on in its settings.",
)
MOST_QUESTION = 300
_ASSETS = Path(__file__).parent / "assets"
_PLAYING_CODE = (
    "__init__.py", "core/*.py", "table/*.py", "answers/__init__.py", "answers/theme.py", "games/*.py",
    "games/*/__init__.py", "games/*/rules/*.py", "games/*/play/*.py", "play/__init__.py",
    "play/moves.py", "play/screens.py", "invitations/__init__.py", "invitations/codes.py", "invitations/visiting.py",
    "games/learning/__init__.py", "games/learning/network.py",
)  # fmt: skip
_SAMPLED_GAMES = 40


class Made(NamedTuple):
    invitation: Invitation
    page: bytes
    file_name: str
    post: str


def words_of(rules: Rules) -> list[str]:
    """What can be turned or played, as some random games show it. A code spells out any that they miss."""
    game, found = game_of(rules), dict[str, None]()
    for seed in range(_SAMPLED_GAMES):
        state = game.start(rules)
        for step in play_out(state, [game.bot("random")] * rules.seats, Random(seed))[0]:
            found |= dict.fromkeys(str(option) for seat in step.values for option in state.options(seat))
            state = state.apply(step)
    return list(found)


@cache
def playing_code() -> bytes:
    """The referees, bots and table as they are, with the pure Python of MarkupSafe, as a zip file."""
    engine, safe = Path(__file__).parent.parent, Path(markupsafe.__file__).parent
    files = {file: engine for pattern in _PLAYING_CODE for file in sorted(engine.glob(pattern))}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for file, package in (files | dict.fromkeys(sorted(safe.glob("*.py")), safe)).items():
            entry = zipfile.ZipInfo(file.relative_to(package.parent).as_posix())
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _drawn(rules: Rules, beat: Beat) -> dict[str, object]:
    table, names, controls = tabletop_of(rules), NAMES[: rules.seats], ""
    if beat.option is not None:
        spread = table.spread(beat.view, beat.kind, VISITOR, beat.view.options, names)
        wanted = next(choice for choice in spread.choices if choice.open and choice.value == beat.option)
        cards = "".join(
            tag("button", "card pick" + " gone" * (not choice.open), choice.face, aria_label=choice.name,
                disabled=None if choice is wanted else "")
            for choice in spread.choices
        )  # fmt: skip
        size = f"--columns:{spread.columns};--cards:{len(spread.choices)}"
        controls = tag("div", "spread", tag("div", "picks", cards, data_kind=beat.kind, style=size))
    html = table_html.lay_out(table.scene(beat.view, names), [*map(Player, names)], controls=controls)
    return {"say": beat.say, "html": html, "pressed": bool(controls)}


def _text(folder: Path, *names: str) -> str:
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def _page(invitation: Invitation, book: Rulebook, weights: Sequence[Weights], send_to: str) -> str:
    """Neither the page nor its source has a rule set's name, which would tell a visitor which version is newer."""
    offered = invitation.rule_sets
    apart = told_apart(*offered) if len(offered) > 1 else ([],)
    versions: list[dict[str, Any]] = [
        {"keys": {"name": "this game", **rules.settings()}, "words": words, "weights": trained}
        for rules, words, trained in zip(offered, invitation.words, weights, strict=True)
    ]
    told = [rules.noted(Notes(aims=offered[-1].notes.aims)) for rules in offered]
    rulebooks = [rulebook_html.fragment(rulebook(rules, book.title), cover=False) for rules in told]
    limits = {"games": codes.MOST_GAMES, "answer": codes.MOST_ANSWER, "name": codes.MOST_NAME}
    board = _text(TABLE_ASSETS, "board.js").replace("export default function (", "function showBoard(")
    template = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(
        _text(_ASSETS, "page.html")
    )
    return template.render(
        book=book,
        versions=[{"rulebook": text, "apart": lines} for text, lines in zip(rulebooks, apart, strict=True)],
        questions=invitation.questions,
        send_to=send_to,
        limits=limits,
        runtime=RUNTIME,
        style=Markup(_text(TABLE_ASSETS, "table.css", "board.css", "rulebook.css") + _text(_ASSETS, "page.css")),
        script=Markup(f"{board}\n{{\n{_text(_ASSETS, 'page.js')}}}"),
        data={
            "setup": {"id": invitation.id, "design": offered[0].design, "bot": invitation.bot, "versions": versions},
            "lessons": [[_drawn(rules, beat) for beat in lesson(rules)] for rules in offered],
            "questions": len(invitation.questions),
            "limits": limits,
            "runtime": RUNTIME,
            "worker": _text(_ASSETS, "worker.js"),
            "engine": b64encode(playing_code()).decode(),
        },
    )


def _post(book: Rulebook, blind: bool, questions: Sequence[str], send_to: str) -> Iterator[str]:
    yield f"Would you playtest {book.title}?"
    yield book.pitch or book.goal
    yield (
        "You can learn it and play it against a bot in your browser, on a phone too, with nothing to install: "
        "PUT THE PAGE'S ADDRESS HERE"
    )
    if blind:
        yield "There are two versions that differ a little. Please play one game of each, and say which you preferred."
    if questions:
        yield "\n".join(["I would most like to know:", *(f"- {question}" for question in questions)])
    back = f"Send it to {send_to}" if send_to else "Paste it as a reply here"
    yield f"At the end, the page gives you a code that holds your games and answers. {back}. Thank you!"


def _check(offered: Sequence[Rules], questions: Sequence[str]) -> None:
    if not 1 <= len(offered) <= 2:
        raise FacedownError(f"An invitation offers one rule set or two, not {len(offered)}.")
    for rules in offered:
        tabletop_of(rules)
    first, last = offered[0], offered[-1]
    if first.design != last.design:
        raise FacedownError(f"{first.name} and {last.name} are different games. Offer two versions of one game.")
    if len(offered) == 2 and first.signature == last.signature:
        raise FacedownError(f"{first.name} and {last.name} have the same rules. Offer one of them, or change a rule.")
    if len(questions) > codes.MOST_QUESTIONS:
        raise FacedownError(f"There are {count(len(questions), 'question')}. Ask at most {codes.MOST_QUESTIONS}.")
    for question in questions:
        if len(question) > MOST_QUESTION:
            raise FacedownError(f"The question {quoted(question)} has more than {MOST_QUESTION} letters. Shorten it.")


def _opponent(offered: Sequence[Rules], watch: Watch) -> tuple[str, list[Weights]]:
    """One kind of bot for both versions, or the test would be of the bots."""
    if any(map(why_no_learner, offered)):
        return game_of(offered[0]).sample_bots[0], [() for _ in offered]
    return LEARNER, [learnt(rules, parent=offered[0], watch=watch).weights for rules in offered]


def invite(
    store: Store,
    offered: Sequence[Rules],
    questions: Sequence[str] = (),
    send_to: str = "",
    watch: Watch = unwatched,
) -> Made:
    """Saves the rule sets, and the invitation, so that its codes are known when they come back."""
    questions = [*dict.fromkeys(filter(None, (" ".join(question.split()) for question in questions)))]
    _check(offered, questions)
    bot, weights = _opponent(offered, watch)
    words = [words_of(rules) for rules in offered]
    with store.write() as con:
        invitation = invitations.keep(con, offered, words, bot, questions)
    newest = invitation.rule_sets[-1]
    book, send_to = rulebook(newest), " ".join(send_to.split()) or newest.notes.contact
    page = _page(invitation, book, weights, send_to).encode(errors="replace")
    post = "\n\n".join(_post(book, len(offered) > 1, questions, send_to))
    return Made(invitation, page, f"invitation-{invitation.number}.html", post)
