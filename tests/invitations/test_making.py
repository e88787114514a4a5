import re

import pytest

from engine.invitations import making
from engine.store import rule_sets
from tests.playing import Auction, short, stored


@pytest.mark.slow
def test_the_page_holds_nothing_of_the_record_and_names_one_address(store):
    with store.write() as con:
        old = rule_sets.keep(con, short("mana").changed({"name": "zebra-name", "title": "Spell Market"}))[1]
        new = rule_sets.save_version(con, old, old.changed({"tie": "split"}), why="zebra reason")
    stored(store, [Auction(old).turn("1 earth", 1, 2).record(session="zebra evening")])
    made = making.invite(store, [old, new], ["Too long?"])
    page = made.page.decode()
    assert "zebra" not in page and "Spell Market" in page and len(made.page) < 1_000_000
    assert set(re.findall(r"https://[^\s\"';]+/", page)) == {making.RUNTIME}
    assert "Too long?" in made.post and "two versions" in made.post and "zebra" not in made.post
    assert making.invite(store, [old, new], ["Too long? "]).page == made.page


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["--rules", "freeform"], "no referee"),
        (["--rules", "mana", "--rules", "waves"], "different games"),
        (["--rules", "mana", "--rules", "mana"], "the same rules"),
        (["--rules", "mana", "--rules", "gops", "--rules", "mana-3p"], "one rule set or two"),
        (["--rules", "mana", *(f"--ask=Why {n}?" for n in range(6))], "at most 5"),
    ],
)
def test_an_invitation_that_cannot_be_played_is_refused(facedown, tmp_path, words, says):
    ran = facedown("invite", "-o", tmp_path / "page.html", *words)
    assert ran.status == 1 and says in ran.err and not (tmp_path / "page.html").exists()
