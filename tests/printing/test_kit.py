"""What is printed and shared, read back from the files."""

import pypdfium2
import pytest

from engine.core.rule_set_notes import Forecast
from engine.printing import sharing
from engine.printing.paper import Paper, Pen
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


def test_it_has_the_rulebook_reference_cards_every_card_score_sheets_and_last_the_designers_page(printed):
    toml = 'extends = "mana"\nmultiplier = 3\ntitle = "Spell <b>& Market"\nauthor = "Red"\nwhy = "Powers were dull."'
    pages, size, _ = printed(toml, "--sheets", 2)
    assert len(pages) == 2 + 1 + 6 + 2 + 1 and size == pytest.approx((595.3, 841.9), abs=0.1)
    assert pages[0].startswith("Spell <b>& Market By Red 2 players") and "An example tie" in pages[0] + pages[1]
    assert pages[2].count("at a glance") == pages[2].count("times 3") == 2
    assert [sum(page.count(kind) for page in pages[3:9]) for kind in ("POWER CARD", "BID CARD")] == [3, 20]
    assert all("Score sheet for mine@" in page and "Winner:" in page and "Turn Card" in page for page in pages[9:11])
    assert ["were dull" in page or "What changed" in page for page in pages] == [False] * 11 + [True]


def test_only_the_new_cards_are_printed_and_a_blind_kit_tells_nothing_of_the_change(printed):
    flags = ("--cards", "changed", "--paper", "letter", "--sheets", 1)
    (*_, cards, sheet, own), size, warned = printed(SEALS, *flags)
    assert own.index("What changed from waves") < own.index("Leads were stolen") < own.index("with no effect")
    assert cards.count("MODIFIER") == cards.count("Name a suit") == 3 and "печать" in cards
    assert sheet.count("Player 2 hand:") == 3 and size == (612, 792) and not warned
    blind = " ".join(printed(SEALS, *flags, "--blind")[0])
    assert not any(words in blind for words in ("mine", "stolen", "What changed", "with no effect"))


def test_backs_lie_behind_their_cards_and_do_not_tell_a_modifier_from_a_number(printed):
    pages = printed('extends = "waves"', "--backs", "--sheets", 0, "--blind")[0]
    first = next(at for at, page in enumerate(pages) if "NUMBER CARD" in page)
    fronts, backs = pages[first::2], pages[first + 1 :: 2]
    assert first % 2 == 0 and len(fronts) == len(backs) == 9
    for front, back in zip(fronts, backs, strict=True):
        assert back.count("GAME CARD") == front.count("NUMBER CARD") + front.count("MODIFIER")
        assert back.count("WAVE CARD") == front.count("WAVE CARD")


def test_a_freeform_rule_set_prints_its_own_cards_and_all_of_a_long_text(printed):
    toml = f'extends = "freeform"\ntext = "{"Bid for land. " * 1000}The end."\ncards = ["Thief: take a coin", "7"]'
    *rules, cards = printed(toml, "--sheets", 0, "--blind")[0]
    assert " ".join(rules).count("land.") == 1000 and "The end." in rules[-1] and "Thief take a coin" in cards


def test_a_sheet_names_its_version_for_good(printed, store):
    with store.write() as con:
        rule_sets.keep(con, rules_like("mana", name="mine", multiplier=3))
    pages = printed('extends = "mana"\nmultiplier = 3', "--cards", "none", "--sheets", 1)[0]
    assert "rules mine@1" in pages[0] and "Score sheet for mine@1 " in pages[-2]


@pytest.mark.parametrize(("text", "leftmost"), [("שלום עולם.", "."), ("Play חותם now.", "P")])
def test_a_full_stop_ends_a_sentence_in_its_own_direction(text, leftmost):
    paper = Paper((100, 100), "")
    paper.put(5, 5, 90, [paper.text(text, Pen())])
    page = pypdfium2.PdfDocument(paper.finish().content)[0].get_textpage()
    at = min((n for n in range(page.count_chars()) if page.get_text_range(n, 1).strip()), key=page.get_charbox)
    assert page.get_text_range(at, 1) == leftmost


def test_a_name_that_the_font_lacks_gets_a_warning(printed):
    assert "封" in printed(SEALS.replace("печать", "封印"), "--cards", "changed")[2]


def test_a_post_has_the_change_and_the_figures_but_notes_and_names_only_if_asked(store):
    stored(store, played(4))
    mana, forecast = rules_like("mana"), {"cards_lost": Forecast(0.09, 0, 0, 0)}
    why, keys = "[b]Blue[/b] *lost* 1 < 2 & Will it help?", {"tie": "split", "symbols": ["<x>"]}
    with store.write() as con:
        rules = rule_sets.save_version(con, mana, mana.changed(keys), "", why, "cards_lost", forecast)
        plain, full = (sharing.post(con, rule_sets.catalogue(con), rules, "Fun?", on, on) for on in (False, True))
    page = pypdfium2.PdfDocument(sharing.pdf(plain).content)[0].get_textpage().get_text_range()
    for text in (page, sharing.markdown(plain), sharing.bbcode(plain)):
        assert "my-mana@1: a change to mana" in text and "tied pot is split" in text and "9%" in text and "Fun?" in text
        assert "Blue" not in text and "Will" not in text
    assert "(b)Blue(/b) *lost* 1 < 2 & Will it help?" in sharing.bbcode(full) and "<x>" in sharing.bbcode(full)
    assert " *lost*" not in sharing.markdown(full) and "Playtested by" in sharing.markdown(full)
    assert sharing.png(plain).content.startswith(b"\x89PNG")
