"""Finding a rule set by its name, and reading one from TOML."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from itertools import count
from pathlib import Path

import tomli_w

from engine.core.errors import Place, RulesError
from engine.core.paths import DATA
from engine.core.rule_set_notes import NOTE_KEYS, Notes
from engine.core.rules import Rules
from engine.core.text import decoded
from engine.core.words import did_you_mean, listed, quoted
from engine.games.register import GAMES
from engine.rulesets.note_checks import checked_notes

MOST_BYTES = 100_000
_LETTERS = "bcdfghjkmnpqrstvwxz"
_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')


@cache
def built_in() -> Mapping[str, Rules]:
    found: dict[str, Rules] = {}
    for game in GAMES.values():
        for name in game.built_in:
            keys = tomllib.loads((DATA / "rules" / f"{name}.toml").read_text(encoding="utf-8"))
            base = keys.pop("extends", None)
            said = {key: keys.pop(key) for key in NOTE_KEYS if key in keys}
            rules = found[base].changed(keys) if base else game.rules.checked(keys)
            found[name] = rules.noted((found[base].handed_down() if base else Notes()).told(said)._replace(unsaved={}))
    return found


def is_built_in(rules: Rules) -> bool:
    """A designer may have used a name before a built-in rule set came to have it."""
    return built_in().get(rules.name) == rules


def version(rules: Rules) -> int:
    return int(rules.name.partition("@")[2] or 1)


def numbered(rules: Rules) -> str:
    return f"{rules.bare_name}@{version(rules)}"


def mark(rules: Rules) -> str:
    """Five letters that follow from the keys alone. They stand for a version that has no number yet."""
    digest = sha256(f"{rules.design}{rules.signature}".encode()).digest()
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:5])


class Catalogue:
    """The built-in rule sets and those of one database.

    `retired` leads from each numbered name that was deleted or renamed to the mark of the rules that it meant. Paper
    may still show such a name, so no other rules ever get it.
    """

    def __init__(self, stored: Iterable[Rules] = (), retired: Mapping[str, str] | None = None) -> None:
        self.rule_sets = {**built_in(), **{rules.name: rules for rules in stored}}
        self.retired = retired or {}

    def versions(self, name: str) -> list[Rules]:
        """Those that have this bare name or, if none does, once had it. The oldest comes first."""
        known = self.rule_sets.values()
        found = [rules for rules in known if rules.bare_name == name]
        return sorted(found or (rules for rules in known if name in rules.notes.formerly), key=version)

    def _own_versions(self, rules: Rules) -> list[Rules]:
        return [one for one in self.versions(rules.bare_name) if one.design == rules.design]

    def holders(self, name: str) -> list[Rules]:
        """The rule sets that a bare name means, in any letter case."""
        known = (one for rules in self.rule_sets.values() for one in (rules.bare_name, *rules.notes.formerly))
        return self.versions(name) or self.versions(next((k for k in known if k.casefold() == name.casefold()), ""))

    def next_name(self, parent: Rules, rules: Rules | None = None) -> str:
        """The bare name for a change from `parent`. A built-in keeps its name to itself."""
        if not is_built_in(parent):
            return parent.bare_name
        for name in (f"my-{parent.bare_name}{f'-{n}' if n > 1 else ''}" for n in count(1)):
            holders = self.holders(name)
            if not holders or any(rules and one.signature == rules.signature for one in holders):
                break
        return name

    def named(self, name: str) -> Rules:
        """`NAME@2` is that version. A bare name is the built-in if there is one, else the newest."""
        bare, _, number = name.partition("@")
        versions = self.holders(bare)
        if versions and not number:
            return versions[0] if is_built_in(versions[0]) else versions[-1]
        marked = self.retired.get(name, number.lower())
        for rules in versions:
            if str(version(rules)) == number and name not in self.retired:
                return rules
        for rules in (*versions, *self.rule_sets.values()) if marked else ():
            if mark(rules) == marked:
                return rules
        if re.fullmatch(f"[{_LETTERS}]{{5}}", marked):
            gone = "was deleted" if name in self.retired else "was never saved here"
            raise RulesError(f"The rule set {quoted(name)} {gone}. Bring its TOML file, or make it again under Rules.")
        hint = did_you_mean(name, self.rule_sets) or f" Known ones are {listed(list(self.rule_sets)[:20])}."
        raise RulesError(f"There is no rule set called {quoted(name)}.{hint} A new one needs its TOML file.")

    def address(self, rules: Rules) -> str:
        """A name by which `named` finds just this version."""
        return rules.name if self.named(rules.name).name == rules.name else f"{rules.name}@1"

    def pinned(self, rules: Rules, blind: bool = False) -> str:
        """The name for paper and files, which means these very rules for good. A `blind` one hides their age."""
        if blind:
            return f"{rules.root}@{mark(rules)}"
        kept = self.placed(rules)
        if kept.name not in self.rule_sets:
            return f"{kept.bare_name}@{mark(kept)}"
        return kept.name if is_built_in(kept) else numbered(kept)

    def file_name(self, rules: Rules, ending: str, blind: bool = False) -> str:
        """Such as "house@1-kit.pdf", for the ending "-kit.pdf"."""
        return re.sub(r"[^\w@-]+", "-", self.pinned(rules, blind)).strip("-") + ending

    def toml(self, rules: Rules) -> str:
        """A file that stands alone. In another database it takes the same number, if that is free."""
        name = self.pinned(rules) if self.placed(rules).name in self.rule_sets else rules.bare_name
        return tomli_w.dumps({"name": name, "extends": rules.root, **rules.notes.as_keys(), **rules.settings()})

    def placed(self, rules: Rules) -> Rules:
        """The rule set under the name that it is kept by: a known name with other keys is a new version."""
        versions = self.versions(rules.bare_name)
        for known in versions:
            if known.design == rules.design and known.signature == rules.signature:
                return known.noted(known.notes.told(rules.notes.unsaved)) if rules.notes.unsaved else known
        number, last = version(rules), versions[-1].notes if versions else Notes()
        notes = rules.notes._replace(formerly=last.formerly)
        name, taken = (versions or [rules])[-1].bare_name, {version(known) for known in versions}
        number = max(taken) if number in taken else number
        while number in taken or self.retired.get(f"{name}@{number}", mark(rules)) != mark(rules):
            number += 1
        return rules.changed({"name": name if number == 1 else f"{name}@{number}"}).noted(notes)

    def parent(self, rules: Rules) -> Rules | None:
        """What it was changed from. Where that was not noted: its last version, or else the nearest built-in."""
        noted = self.rule_sets.get(rules.notes.parent)
        if is_built_in(rules):
            return noted
        if noted and noted.design == rules.design and noted != rules:
            return noted
        if earlier := [one for one in self._own_versions(rules) if version(one) < version(rules)]:
            return earlier[-1]
        keys = rules.whole()
        alike = (known for known in built_in().values() if known.design == rules.design)
        nearest = min(alike, key=lambda known: sum(keys[key] != value for key, value in known.whole().items()))
        return self.rule_sets[nearest.name] if is_built_in(self.rule_sets[nearest.name]) else nearest

    def lineage(self, rules: Rules) -> list[Rules]:
        """The rule set, its parent, and so on."""
        line = [rules]
        while (parent := self.parent(line[-1])) and parent not in line:
            line.append(parent)
        return line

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
            rules = parent.changed({"name": Path(file).stem, **keys})
            # A file that is edited and read again still extends the built-in, but it follows its own last version.
            if is_built_in(parent) and (earlier := self._own_versions(rules)):
                parent = earlier[-1]
            return checked_notes(rules.noted(parent.handed_down().told(keys)))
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
    content = decoded(content) if isinstance(content, bytes) else content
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
