"""Which cards are played, and how did those who played them do?"""

from dataclasses import replace

from engine.answers import each_game, plots
from engine.answers.sections import Behind, Chart, Section, Tab
from engine.answers.theme import ACCENT
from engine.core.words import count
from engine.stats import rates
from engine.stats.source import Source

QUESTION = "Which cards are played?"
_MOST = 15
_BEHIND = Behind("SELECT game_id FROM freeform_cards WHERE card = ?", ("Card",))


def usage(source: Source, most: int = _MOST) -> Chart | None:
    found = source.query(
        'SELECT card AS Card, count(*) AS "Times played", count(DISTINCT game_id) AS Games '
        f"FROM {rates.own_rows(source, 'freeform_cards')} GROUP BY card ORDER BY 2 DESC, 1"
    )
    if found.is_empty():
        return None
    table = rates.with_hover(
        found, lambda row: f"{row['Card']}\n{count(row['Times played'], 'time')}, in {count(row['Games'], 'game')}"
    )
    caption = f"The {most} played most, of {table.height:,}." if table.height > most else ""
    figure = plots.bars(table.head(most), "Card", "Times played", across=True)
    return Chart("card-usage", "How often is each card played?", caption, figure, table, _BEHIND)


def in_small(source: Source) -> Chart | None:
    return usage(source, 6)


def _wins(source: Source, cards: list[str]) -> Chart | None:
    played = f"(SELECT DISTINCT game_id, seat, card AS name FROM {rates.own_rows(source, 'freeform_cards')})"
    rows = f"({played} JOIN chosen_seats USING (game_id, seat))"
    groups = each_game.Groups("Card", rows, dict.fromkeys(cards, ACCENT))
    chart = each_game.wins(source, "card-wins", "Did those who played it win?", groups)
    return chart and replace(chart, caption="A card may be played because its player is ahead: this is no proof.")


def cards(source: Source) -> Section:
    if (chart := usage(source)) is None:
        return Section("cards", QUESTION, 'These games record no cards. A row with a "card" and no bid is one played.')
    counted = chart.table.select("Card", "Times played").rows()
    (most, often), (least, seldom) = counted[0], counted[-1]
    answer = f"{most} was played most, {count(often, 'time')}, and {least} least, {count(seldom, 'time')}."
    if often == seldom:
        answer = f"{'Each card' if counted[1:] else most} was played {count(often, 'time')}."
    charts = [chart, _wins(source, [card for card, _ in counted[:_MOST]])]
    return Section.of("cards", QUESTION, answer, (), charts, ["A card that was never played is not listed."])


TAB = Tab("cards", "Cards", cards, ("card-usage", "card-wins"))
