from engine.core.facts import margin
from engine.review.game.closeness import closeness, decided
from tests.asking import ask, table_of
from tests.evening import odd_games, played
from tests.playing import stored


def test_each_bar_counts_just_the_games_behind_it(store):
    records = played(12)
    stored(store, records)
    section, behind = ask(store, closeness)
    later, more = ask(store, decided)
    charts = [*section.charts, *later.charts]
    assert [chart.key for chart in charts] == ["margins", "lead-changes", "turns-left", "comebacks"]
    for chart in charts:
        assert chart.table["Games"].to_list() == [len(games) for games in (behind | more)[chart.key]]
    margins = [margin(record.outcome().scores) for record in records]
    for (low, high), games in zip(table_of(section, "margins")["_from", "_to"].rows(), behind["margins"], strict=True):
        assert games == [game for game, gap in enumerate(margins, 1) if low <= gap < high]
    assert f"{round(sum(margins) / 12, 1):g} points apart" in section.answer


def test_games_whose_course_is_unknown_are_left_out_and_counted(store):
    stored(store, [*odd_games().values()])
    section, behind = ask(store, closeness)
    assert sum(map(len, behind["margins"])) == 3
    assert sum(map(len, behind["lead-changes"])) == 1
    assert "leave out 5 games" in section.notes[0]


def test_two_games_get_counts_and_no_verdict(store):
    stored(store, played(2, "waves"))
    assert "too few" in ask(store, closeness, "waves")[0].answer
