"""What is printed and shared, read back from the files."""

import pypdfium2
import pytest

from engine.core.rule_set_notes import Forecast
from engine.printing import sharing
from engine.store import rule_sets
from tests.evening import played
from tests.playing import rules_like, stored

SEALS = """extends = "waves"
why = "Leads were stolen too easily."
watch = "dead_modifiers"
modifier = [{ name = "печать", copies = 3, does = ["change-suit", "prevent"] }]"""


@pytest.fixture
def printed(facedown, tmp_path):
    def printed(toml, *flags):
        (tmp_path / "mine.toml").write_text(toml, encoding="utf-8")
        ran = facedown("kit", "--rules", tmp_path / "mine.toml", "-o", tmp_path / "kit.pdf", *flags)
        pages = pypdfium2.PdfDocument((tmp_path / "kit.pdf").read_bytes())
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pages], pages[0].get_size(), ran.err

    return printed


def test_it_has_a_page_of_rules_every_card_nine_to_a_page_and_the_score_sheets(printed):
    pages, size, _ = printed('extends = "mana"\nmultiplier = 3', "--sheets", 2)
    assert len(pages) == 1 + 6 + 2 and size == pytest.approx((595.3, 841.9), abs=0.1)
    assert [sum(page.count(kind) for page in pages[1:7]) for kind in ("POWER CARD", "BID CARD")] == [3, 20]
    assert all("Score sheet for mine" in page and "fun (1 to 5)" in page for page in pages[7:])


def test_only_the_new_cards_are_printed_with_their_text_after_what_changed_and_why(printed):
    (rules, cards, sheet), size, warned = printed(SEALS, "--cards", "changed", "--paper", "letter", "--sheets", 1)
    assert rules.index("What changed from waves") < rules.index("Leads were stolen") < rules.index("Set-up")
    assert cards.count("MODIFIER") == cards.count("Name a suit") == 3 and "печать" in cards
    assert "Watch for modifiers with no effect" in sheet and size == (612, 792) and not warned


def test_a_name_that_the_font_lacks_gets_a_warning(printed):
    assert "封" in printed(SEALS.replace("печать", "封印"), "--cards", "changed")[2]


def test_a_post_has_the_change_why_and_the_figures_and_names_only_if_asked(store):
    stored(store, played(4))
    mana, forecast = rules_like("mana"), {"cards_lost": Forecast(0.09, 0, 0, 0)}
    with store.write() as con:
        why = "[b]Too much[/b] was *lost*."
        rules = rule_sets.save_version(con, mana, mana.changed({"tie": "split"}), "", why, "cards_lost", forecast)
        plain, named = (sharing.post(con, rule_sets.catalogue(con), rules, "Fun?", names) for names in (False, True))
    page = pypdfium2.PdfDocument(sharing.pdf(plain).content)[0].get_textpage().get_text_range()
    for text in (page, sharing.markdown(plain), sharing.bbcode(plain)):
        assert "tied pot is split" in text and "9%" in text and "Fun?" in text and "Blue" not in text
    assert "[b]Too much" not in sharing.bbcode(plain) and " *lost*" not in sharing.markdown(plain)
    assert "Blue" in sharing.markdown(named) and sharing.png(plain).content.startswith(b"\x89PNG")
