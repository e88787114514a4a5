"""Whether each key of a rule set that comes in is well formed. Only this part of the rules needs pydantic."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import MISSING
from functools import cache
from typing import Annotated, Any, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from engine.core.keys import Key, Keyed
from engine.core.rule_set_notes import NOTE_KEYS
from engine.core.rules import Rules, WrongKey
from engine.core.words import did_you_mean, listed, quoted


def check_keys(design: type[Rules], keys: Mapping[str, Any]) -> None:
    try:
        _model(design).model_validate(_with_lists(dict(keys)))  # type: ignore[arg-type]
    except ValidationError as error:
        faults: dict[str, str] = {}
        for fault in error.errors():
            faults.setdefault(str(fault["loc"][0]), _fault(design, fault["loc"], keys))
        raise WrongKey(next(iter(faults)), " ".join(list(faults.values())[:5])) from None


@cache
def _model(keyed: type[Keyed]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (_bounded(key), ... if key.default is MISSING else None) for name, key in keyed.declared().items()
    }
    return create_model(keyed.__name__, __config__=ConfigDict(strict=True, extra="forbid"), **fields)


def _bounded(key: Key) -> Any:
    kind: Any = _model(key.row) if key.row else key.item  # type: ignore[arg-type]
    if key.span:
        least, most = key.span
        kind = Annotated[kind, Field(ge=least, le=most) if kind is int else Field(min_length=least, max_length=most)]
    if get_origin(key.kind) is tuple:
        kind = Annotated[list[kind], Field(min_length=key.size and key.size[0], max_length=key.size and key.size[1])]
    elif get_origin(key.kind) is dict:
        kind = dict[str, kind]
    return kind | None if key.default is None else kind


def _with_lists(value: object) -> object:
    if isinstance(value, dict):
        return {name: _with_lists(inner) for name, inner in value.items()}
    return list(map(_with_lists, value)) if isinstance(value, list | tuple) else value


def _fault(design: type[Rules], place: Sequence[int | str], keys: Mapping[str, Any]) -> str:
    name, known = str(place[0]), design.declared()
    if name not in known:
        hint = did_you_mean(name, [*known, *NOTE_KEYS]) or f" Remove it, or use {listed(known, 'or')}."
        return f"{quoted(name)} is not a key of {design.design} rule sets.{hint}"
    if not (row := known[name].row) or len(place) < 3:
        return _misfit(f'"{name}"', known[name], keys.get(name))
    part, where, known = str(place[2]), f'"{name}" number {int(place[1]) + 1}', row.declared()
    if part in known:
        return _misfit(f'In {where}, "{part}"', known[part], keys[name][place[1]].get(part))
    if part in (*design.declared(), *NOTE_KEYS):
        return f'"{part}" stands under [[{name}]], which makes it part of that row. Move it above the first [.'
    hint = did_you_mean(part, known) or f" Use {listed(known, 'or')}."
    return f"{where} has {quoted(part)}, which is not one of its keys.{hint}"


def _misfit(what: str, key: Key, value: object) -> str:
    given = "missing" if value is None else json.dumps(value, default=str, ensure_ascii=False)[:60]
    unquote = ", without quotes" if key.kind in (int, bool) and given.startswith('"') else ""
    return f"{what} is {given}. Make it {key.takes}{unquote}."
