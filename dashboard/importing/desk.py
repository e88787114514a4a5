"""The files on the page, with all that the user has said about them. One with work left in it outlives a reload."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import RLock
from typing import Any
from uuid import uuid4

import streamlit as st

from dashboard.shell.database import user_store
from engine.core.errors import FacedownError, Place, StoreError
from engine.core.rules import Rules
from engine.intake.choices import Choices, TablesWord
from engine.intake.examining import uncollected
from engine.intake.importing import Imported, import_bytes
from engine.intake.preview import Preview
from engine.intake.repeats import mends, remembering
from engine.invitations import threads
from engine.rulesets.catalogue import Catalogue
from engine.store import remembered
from engine.store.database import Store

_LARGEST_KEPT = 10 << 20
"""Bytes. A larger file would swell every backup. Its mends are kept all the same."""


@dataclass
class Upload:
    """`key` is the file's own, for its controls."""

    name: str
    content: bytes
    choices: Choices = field(default_factory=Choices)
    key: str = field(default_factory=lambda: uuid4().hex[:8])
    found: Preview | None = None
    fault: FacedownError | None = None
    """Why there is no preview."""
    agreed: list[str] | None = None
    """The games that the user saw as they pressed a button which both answers a question and imports."""
    previewed: object = None
    """What `found` was made from."""
    kept: str | None = None
    """The choices that the database has with this file, if it has the file."""

    @property
    def is_rule_set(self) -> bool:
        return self.name.lower().endswith(".toml")

    @cached_property
    def is_thread(self) -> bool:
        return threads.holds_codes(self.content)

    @property
    def unsettled(self) -> bool:
        return bool(self.found and (self.found.waiting or self.found.unruled))

    @property
    def ready(self) -> int:
        return self.found.ready if self.found and not self.found.unruled else 0

    @property
    def in_force(self) -> Choices:
        """With all that is remembered."""
        return self.found.choices if self.found else self.choices

    def control(self, name: str, shown: object) -> str:
        """A key under which a control starts afresh whenever what it shows is changed from elsewhere."""
        return f"{name}-{self.key}-{hash(repr(shown))}"

    def choose(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)

    def choose_afresh(self, **changes: Any) -> None:
        """For a choice that may take back a remembered one. The rest of what was remembered becomes the user's own."""
        topics = ("rules", "overrule", "versions", "titles", "encoding", "dates")
        self.choose(**{topic: getattr(self.in_force, topic) for topic in topics} | changes, recall="cells")

    def fix(self, spot: mends.Spot, rows: list[list[str]] | None) -> None:
        """None puts the line back as the file has it."""
        self.choose(fixes=_with(self.choices.fixes, spot, rows))
        self._keep_mend("fix", spot, rows)

    def slip(self, game: Place, word: TablesWord | None) -> None:
        self.choose(slips=_with(self.choices.slips, game, word))
        self._keep_mend("slip", (game.sheet, game.line), word)

    def _keep_mend(self, kind: mends.Kind, spot: mends.Spot, mend: list[list[str]] | TablesWord | None) -> None:
        self.previewed = None
        if self.found and (key := self.found.mend_keys.get((kind, spot))):
            # The mend holds on this page even so, and the import will tell of any trouble with the database.
            with suppress(StoreError), user_store().write() as con:
                mends.keep(con, kind, key, mend)


def _with(said: Any, key: object, value: object) -> dict[Any, Any]:
    return {at: one for at, one in {**said, key: value}.items() if one is not None}


class Desk:
    """A second press can begin before the first has ended, so previews and imports take turns."""

    def __init__(self, store: Store, book: Catalogue) -> None:
        self.store, self.files, self._turn = store, dict[str, Upload](), RLock()
        self.done: Imported | None = None
        self.drops = 0
        """Counts the times that files came in, after each of which the uploader starts empty."""
        with store.read() as con:
            for name, content, said in remembered.waiting(con):
                with suppress(FacedownError):
                    self.files[name] = Upload(name, content, remembering.from_json(said, book), kept=said)

    @property
    def sheets(self) -> list[Upload]:
        return [upload for upload in self.files.values() if not (upload.is_rule_set or upload.is_thread)]

    def add(self, files: Iterable[tuple[str, bytes]]) -> None:
        """A file takes the place of an earlier one with its name, and keeps what was said of it."""
        names = set[str]()
        for typed, content in files:
            name = f"{typed} ({len(names) + 1})" if typed in names else typed
            names.add(name)
            if before := self.files.get(name):
                choices = replace(
                    before.choices, fixes={}, slips={}, keep=False, replace=False, keep_both=False, move=False
                )
                self.files[name] = Upload(name, content, choices, kept=before.kept and "")
            else:
                self.files[name] = Upload(name, content)
        self.drops, self.done = self.drops + 1, None

    def put_away(self, *names: str) -> None:
        gone = [upload for name in names if (upload := self.files.pop(name, None))]
        if any(upload.kept is not None for upload in gone):
            with suppress(StoreError), self.store.write() as con:
                remembered.stop_waiting(con, names)

    def look(self, brought: list[Rules], changes_made: object) -> None:
        """Bring the previews up to date."""
        with self._turn, uncollected():
            for upload in self.sheets:
                upload.choose(rule_sets=brought)
                if upload.previewed != (asked := (upload.choices, changes_made)):
                    try:
                        upload.found, upload.fault = Preview(self.store, upload.name, upload.content, asked[0]), None
                    except StoreError:
                        raise
                    except FacedownError as error:
                        upload.found, upload.fault = None, error
                    upload.previewed = asked
            fresh = Choices(rule_sets=brought)
            if any(upload.unsettled or upload.choices != fresh or upload.kept is not None for upload in self.sheets):
                self._keep()

    def _keep(self) -> None:
        for upload in list(self.files.values()):
            said = remembering.as_json(upload.choices)
            if said != upload.kept and len(upload.content) <= _LARGEST_KEPT:
                with suppress(StoreError), self.store.write() as con:
                    remembered.keep_waiting(con, upload.name, upload.content, said)
                    upload.kept = said

    def take_in(self, uploads: Sequence[Upload]) -> None:
        """Store what is ready. A file stays while it has games that are not."""
        with self._turn:
            results = []
            for upload in uploads:
                if upload.previewed and upload.ready:
                    choices = replace(upload.choices, yes=True)
                    results.append(import_bytes(self.store, upload.name, upload.content, choices=choices))
                    upload.choose(keep=False)
                    upload.previewed = None
            if results:
                self.done = sum(results, Imported())
                self.put_away(*(one.name for one in uploads if one.found and one.found.verdicts and not one.unsettled))
                self.put_away(*(name for name, one in self.files.items() if one.is_rule_set and not self.sheets))


def open_desk(book: Catalogue) -> Desk:
    desk: Desk | None = st.session_state.get("import-desk")
    if desk is None or desk.store.path != user_store().path:
        desk = st.session_state["import-desk"] = Desk(user_store(), book)
    return desk
