"""Finding a rule set by its name, and reading one from TOML."""

import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from engine.core.errors import Place, RulesError
from engine.core.paths import DATA
from engine.core.rules import Rules
from engine.core.words import did_you_mean, listed, quoted
from engine.games.register import GAMES

MOST_BYTES = 100_000
_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')


@cache
def built_in() -> Mapping[str, Rules]:
    found: dict[str, Rules] = {}
    for game in GAMES.values():
        for name in game.built_in:
            keys = tomllib.loads((DATA / "rules" / f"{name}.toml").read_text(encoding="utf-8"))
            base = keys.pop("extends", None)
            found[name] = found[base].changed(keys) if base else game.rules.checked(keys)
    return found


def version(rules: Rules) -> int:
    return int(rules.name.partition("@")[2] or 1)


class Rulebook:
    """The built-in rule sets and those of one database."""

    def __init__(self, stored: Iterable[Rules] = ()) -> None:
        self.rule_sets = {**built_in(), **{rules.name: rules for rules in stored}}

    def _versions(self, name: str) -> list[Rules]:
        return sorted((rules for rules in self.rule_sets.values() if rules.bare_name == name), key=version)

    def named(self, name: str) -> Rules:
        """`NAME@2` is that version. A bare name is the built-in if there is one, else the newest."""
        bare, _, number = name.partition("@")
        versions = self._versions(bare) or next(
            (self._versions(known) for known in self.rule_sets if known.casefold() == bare.casefold()), []
        )
        if versions and not number:
            return versions[0] if versions[0].name in built_in() else versions[-1]
        for rules in versions:
            if str(version(rules)) == number:
                return rules
        hint = did_you_mean(name, self.rule_sets) or f" Known ones are {listed(list(self.rule_sets)[:20])}."
        raise RulesError(f"There is no rule set called {quoted(name)}.{hint} A new one needs its TOML file.")

    def address(self, rules: Rules) -> str:
        """A name by which `named` finds just this version."""
        return rules.name if self.named(rules.name).name == rules.name else f"{rules.name}@1"

    def placed(self, rules: Rules) -> Rules:
        """The rule set under the name that it is kept by: a known name with other keys is a new version."""
        versions = self._versions(rules.bare_name)
        for known in versions:
            if known.design == rules.design and known.signature == rules.signature:
                return known
        number = version(rules)
        if any(version(known) == number for known in versions):
            number = version(versions[-1]) + 1
        return rules.changed({"name": rules.bare_name if number == 1 else f"{rules.bare_name}@{number}"})

    def parse(self, content: bytes | str, file: str = "rules.toml") -> Rules:
        """Read TOML. `extends` only ever names a whole, known rule set: it cannot loop or read a file."""
        try:
            keys = _toml(content)
            base = keys.pop("extends", None)
            if not isinstance(base, str):
                raise RulesError('"extends" must name the rule set to start from. Add: extends = "mana"')
            try:
                parent = self.named(base)
            except RulesError as error:
                raise RulesError(f'"extends" is wrong. {error.message}') from None
            return parent.changed({"name": Path(file).stem, **keys})
        except RulesError as error:
            raise RulesError(error.message, Place(file)) from None

    def find(self, name_or_file: str | Path) -> Rules:
        """What `--rules` takes: a TOML file, or a name. Never call it with text from a browser."""
        path = Path(name_or_file)
        if isinstance(name_or_file, str) and path.suffix.lower() != ".toml":
            return self.named(name_or_file)
        try:
            with path.open("rb") as file:
                return self.parse(file.read(MOST_BYTES + 1), str(path))
        except OSError as error:
            reason = f"This rule set cannot be read ({error.strerror}). Check the path."
            raise RulesError(reason, Place(str(path))) from None


def _toml(content: bytes | str) -> dict[str, object]:
    if len(content) > MOST_BYTES:
        raise RulesError(f"A rule set may be {MOST_BYTES // 1000} kB at most. Is this the right file?")
    if isinstance(content, bytes):
        raw = content
        try:
            content = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        except UnicodeDecodeError:
            content = raw.decode("cp1252", errors="replace")
    text = unicodedata.normalize("NFC", content).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    if not text.strip():
        raise RulesError('This file is empty. A rule set needs at least the line: extends = "mana"')
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text)
    try:
        # Word and TextEdit curl quotes as they are typed.
        return tomllib.loads(text.translate(_STRAIGHT))
    except (ValueError, RecursionError) as error:
        raise RulesError(
            f'This is not valid TOML: {error}. Write a key on each line, with text in straight quotes: tie = "carry"'
        ) from None
