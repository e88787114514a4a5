import pytest

from engine.core.text import decoded


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("names", ["Rød;Blå", "Zoë;ÉÉ", "€;O’Neil", "Red;Blue"])
def test_a_short_sheet_reads_the_same_in_any_usual_encoding(names, encoding):
    text = f"Game;{names}\n1;74;71\n"
    assert decoded(text.encode(encoding)) == text
