"""The `details` column of an export: all that belongs to a game but has no column of its own, as JSON."""

import json
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from engine.core.errors import RulesError, Unreadable
from engine.core.rule_set_notes import Notes
from engine.core.rules import Rules
from engine.games.register import GAMES
from engine.table.log import Row

_CELL = 20_000
"""Details are spread over a game's rows so that no cell is much longer than this."""

_Small = Annotated[int, Field(ge=0, le=9999)]
_Seat = Annotated[int, Field(ge=-1, le=9)]
_Stars = Annotated[int, Field(ge=1, le=5)] | None


class Details(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    design: str | None = None
    rules: dict[str, Any] | None = None
    """Every key of a rule set that is not built in."""
    slip: str | None = None
    left_out: str | None = None
    goal: str | None = None
    playtest_notes: str | None = None
    next_steps: str | None = None
    notes: list[tuple[_Small, _Small, _Seat | None, str]] = []
    """Round, turn, seat and text of each note that has no row to stand on."""
    ratings: list[tuple[_Seat, _Stars, _Stars, _Stars, str | None]] = []
    worked_out: list[tuple[str, _Small, _Small, _Seat, str]] = []
    """Kind, round, turn, seat and value. The mark lapses if somebody corrects the value."""
    seconds: list[tuple[str, _Small, _Small, _Seat, float]] = []
    lineage: list[tuple[str, str, dict[str, Any], dict[str, Any]]] = []
    """With a rule set's first game: the design, name, keys and notes of its forebears, oldest first, and of itself."""
    pieces: list[tuple[int, str]] = []
    """Numbered pieces of the JSON of details that are too long for one cell."""

    def rule_set(self, name: str) -> Rules | None:
        return None if self.rules is None else _rules(self.design, name or "unnamed", self.rules)

    def rule_sets(self) -> Iterator[Rules]:
        for design, name, keys, said in self.lineage:
            notes = TypeAdapter(Notes).validate_python({key: said[key] for key in Notes._fields if key in said})
            yield _rules(design, name, keys).noted(notes.told(notes.as_keys())._replace(unsaved={}))

    def cells(self) -> Iterator[str]:
        """The lineage has a cell of its own. What is too long for a cell is cut into pieces."""
        said = self.model_dump(mode="json", exclude_defaults=True)
        whole, step = _json(said), _CELL // 2  # Quoting a piece may double its length.
        if len(whole) > _CELL:
            yield from (_json({"pieces": [[at, whole[at : at + step]]]}) for at in range(0, len(whole), step))
        else:
            lineage = {"lineage": said.pop("lineage")} if "lineage" in said else {}
            yield from (_json(cell) for cell in (said, lineage) if cell)


NONE = Details()


def _rules(design: str | None, name: str, keys: dict[str, Any]) -> Rules:
    if design not in GAMES:
        raise RulesError("This game is of a design that this Facedown does not know. Update Facedown.")
    try:
        return GAMES[design].rules.checked({**keys, "name": name})
    except RulesError as error:
        raise RulesError(f'The rule set in "details" is wrong. {error.message}') from None


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def read(rows: Sequence[Row]) -> Details:
    merged: dict[str, Any] = {}
    for row in rows:
        if row.details:
            _merge(merged, row.details, row)
    if pieces := merged.pop("pieces", None):
        _merge(merged, "".join(text for _, text in sorted(pieces)), rows[0])
    return Details.model_construct(**merged) if merged else NONE


def _merge(merged: dict[str, Any], cell: str, row: Row) -> None:
    try:
        part = Details.model_validate_json(cell)
        list(part.rule_sets())
    except ValidationError:
        reason = 'The "details" cell was changed, and can no longer be read. Export the game again, or empty it.'
        raise Unreadable(reason, row.place) from None
    for key, value in part.model_dump(exclude_defaults=True).items():
        merged[key] = merged.get(key, []) + value if isinstance(value, list) else value
