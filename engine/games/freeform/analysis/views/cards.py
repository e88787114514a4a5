"""Which cards are played, and how did those who played them do?"""

from engine.answers import plots
from engine.answers.sections import Behind, Chart, Section
from engine.core.words import count
from engine.stats import rates
from engine.stats.source import Source

QUESTION = "Which cards are played?"
WON = rates.share("Its players who won", "player")
_MOST = 15
_BEHIND = Behind("SELECT game_id FROM freeform_cards WHERE card = ?", ("Card",))


def usage(source: Source) -> Chart | None:
    found = source.query(
        'SELECT card AS Card, count(*) AS "Times played", count(DISTINCT game_id) AS Games '
        f"FROM {rates.own_rows(source, 'freeform_cards')} GROUP BY card ORDER BY 2 DESC, 1"
    )
    if found.is_empty():
        return None
    table = rates.with_hover(
        found, lambda row: f"{row['Card']}\n{count(row['Times played'], 'time')}, in {count(row['Games'], 'game')}"
    )
    caption = f"The {_MOST} played most, of {table.height:,}." if table.height > _MOST else ""
    figure = plots.bars(table.head(_MOST), "Card", "Times played", across=True)
    return Chart("card-usage", "How often is each card played?", caption, figure, table, _BEHIND)


def _wins(source: Source, cards: list[str]) -> list[Chart]:
    played = f"(SELECT DISTINCT game_id, seat, card FROM {rates.own_rows(source, 'freeform_cards')})"
    rows = f"{played} JOIN chosen_seats USING (game_id, seat) WHERE result IS NOT NULL"
    found = rates.tallies(source, rows, {"Card": "card"}, "count(*) FILTER (result = 'win')")
    if (found := found.filter(found["Card"].is_in(cards))).is_empty():
        return []
    found = found[sorted(range(found.height), key=lambda at: cards.index(found["Card"][at]))]
    table = rates.estimated(found, WON, lambda row: row["Card"])
    even = source.query("SELECT avg((result = 'win')::INTEGER) FROM chosen_seats WHERE result IS NOT NULL").item()
    figure = plots.dots(table, "Card", WON.label, reference=(even, "Any player"), span=(0, 1))
    caption = "A card may be played because its player is ahead: this is no proof that it wins."
    return [Chart("card-wins", "Did those who played it win?", caption, figure, table, _BEHIND)]


def cards(source: Source) -> Section:
    if (chart := usage(source)) is None:
        return Section("cards", QUESTION, 'These games record no cards. A row with a "card" and no bid is one played.')
    counted = chart.table.select("Card", "Times played").rows()
    (most, often), (least, seldom) = counted[0], counted[-1]
    answer = f"{most} was played most, {count(often, 'time')}, and {least} least, {count(seldom, 'time')}."
    if often == seldom:
        answer = f"{'Each card' if counted[1:] else most} was played {count(often, 'time')}."
    charts = [chart, *_wins(source, [card for card, _ in counted[:_MOST]])]
    return Section("cards", QUESTION, answer, (), charts, ["A card that was never played is not listed."])
