"""From a file's sheets to its reading: tables, their columns, rows of the standard log, games."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from engine.core.errors import Ambiguous, FacedownError, Place, Unreadable
from engine.core.words import count, listed, quoted
from engine.sheets.columns import formats
from engine.sheets.columns.meanings import placed
from engine.sheets.columns.shared_cells import BIDS
from engine.sheets.columns.vocabulary import by_words
from engine.sheets.files.cells import Sheet
from engine.sheets.hints import Hints
from engine.sheets.layouts import filler, player_names, scoring, trials
from engine.sheets.layouts.drafts import Games
from engine.sheets.layouts.log_rows import Layouts, bidders
from engine.sheets.reading import Draft, Reading, Table
from engine.sheets.tables.finding import Finder
from engine.table.log import Remark, lines_listed
from engine.table.spelling import folded

_MOST_TABLES = 100


def read(sheets: Sequence[Sheet], hints: Hints) -> Reading:
    reading, tables = Reading(), dict[str, Table]()
    games = Games(reading)
    for sheet in sheets:
        finder, layouts, before = Finder(sheet, hints, reading), Layouts(sheet.place, hints, reading), games.rows
        while table := finder.next_table():
            table = trials.tried(table, partial(_first_games, hints), hints)
            if len(tables) < _MOST_TABLES:
                tables.setdefault(table.signature, table)
            lines = formats.with_plain_scores(table, finder.rows(table), sheet.separator, reading)
            if table.layout == "scores" and not table.exported:
                lines = filler.without_filler(table, lines, reading)
            games.add(table, layouts.entries(table, finder.headings, formats.with_plain_scales(table, lines)))
        if games.rows == before and len(sheets) > 1:
            reading.left_out.append(Remark(sheet.place, "This sheet holds no games, so it is passed over."))
        if games.rows == before and finder.likeliest:
            tables.setdefault(finder.likeliest.signature, finder.likeliest)
        if sheet.guessed:
            reading.doubt("encoding", sheet.place, f"This file does not say what its letters are. {sheet.guessed}")
    reading.tables, reading.drafts = list(tables.values()), games.gathered(hints)
    _check_corrections(reading, hints, sheets[0].place)
    _take_titles(reading, hints)
    player_names.spell_alike(reading)
    stated = (draft for draft in reading.drafts if not draft.table.exported and hints.takes_its_word(draft))
    for _, drafts in groupby(stated, lambda draft: draft.table.signature):
        scoring.settle(list(drafts), reading)
    _explain(reading)
    reading.refusal = None if reading.drafts else _refusal(reading, Place(sheets[0].place.file))
    return reading


def _first_games(hints: Hints, table: Table) -> list[Draft]:
    lines = [(number, list(cells)) for number, cells in enumerate((table.header, *table.sample), 1)]
    settled = replace(hints, meanings={table.signature: table.columns}, corrections={}, earlier={})
    return read([Sheet(table.place, partial(iter, lines))], settled).drafts


def _some(items: Sequence[str], last: str = "and") -> str:
    return listed([*items[:12], f"{len(items) - 12} more"] if len(items) > 13 else items, last)


def _check_corrections(reading: Reading, hints: Hints, place: Place) -> None:
    headings = {folded(one.heading): quoted(one.heading) for table in reading.tables for one in table.taken}
    for heading in hints.corrections:
        if headings and folded(heading) not in headings:
            raise Unreadable(f"No column is headed {quoted(heading)}. Name {_some([*headings.values()], 'or')}.", place)


def _take_titles(reading: Reading, hints: Hints) -> None:
    """Those that the user chose, else those that name a rule set, else the only one."""
    spelt: dict[str, str] = {}
    for draft in reading.drafts:
        if draft.key.title:
            draft.key = draft.key._replace(title=spelt.setdefault(folded(draft.key.title), draft.key.title))
            reading.titles[draft.key.title] += 1
    chosen = {spelt[title] for title in map(folded, hints.titles) if title in spelt}
    named = set(filter(hints.names_rules, reading.titles))
    reading.taken = chosen if hints.titles else named or set(reading.titles if len(spelt) == 1 else ())
    others = [draft for draft in reading.drafts if draft.key.title and draft.key.title not in reading.taken]
    reading.drafts = [draft for draft in reading.drafts if not draft.key.title or draft.key.title in reading.taken]
    if others and reading.drafts:
        some = _some(
            [f"{quoted(title)} ({n})" for title, n in reading.titles.most_common() if title not in reading.taken]
        )
        text = f"Passed over {count(len(others), 'game')} of other titles: {some}. To take one, choose its --title."
        reading.left_out.append(Remark(others[0].rows[0].place, text))


def _explain(reading: Reading) -> None:
    for (sheet, why), lines in reading.passed.items():
        reading.left_out.append(Remark(sheet._replace(line=lines[0]), f"Passed over {why}: {lines_listed(lines)}."))
    reading.remarks += reading.left_out
    for table in (table for table in reading.tables if table.layout):
        if unused := [quoted(heading) for heading in table.unused]:
            text = f"{'These columns are' if unused[1:] else 'This column is'} not used: {_some(unused)}."
            reading.remarks.append(Remark(table.place, text, kind="unused columns"))
        if lost := [quoted(heading) for heading in table.unused if by_words(heading).meaning == "power"]:
            reading.doubt("whose power", table.place, f"It is not clear whose power is under {listed(lost)}.")
        if table.rivals:
            ways = "; or ".join(table.in_words(guess.columns) for guess in (table.guess, *table.rivals[:3]))
            reading.doubt("rivals", table.place, f"This table can be read in more than one way: {ways}.")
        if BIDS in table.columns:
            column = quoted(table.header[table.columns.index(BIDS)])
            text = f"The column {column} is read as the bids of {listed(bidders(table))}, in that order."
            reading.remarks.append(Remark(table.place, text))


def _refusal(reading: Reading, file: Place) -> FacedownError:
    if reading.titles and not reading.taken:
        names = [quoted(title) for title, _ in reading.titles.most_common()]
        reason = f"This sheet has plays of {_some(names)}, and no title is chosen or names a rule set."
        return Ambiguous(f"{reason} Choose one with --title {names[0]}, and add --rules freeform or your own.", file)
    if table := next((table for table in reading.tables if table.layout), None):
        return Unreadable("There are no games under this header. Fill in the sheet, and save it first.", table.place)
    columns = reading.tables[0].columns if reading.tables else ()
    lacking = [meaning for meaning in ("card", "player", "bid") if not placed(columns, meaning)]
    fix = 'It needs a header row that names its columns, such as "game, player, score" or "game, card, player, bid".'
    if placed(columns, "winner") and len(lacking) == 3:
        fix = 'This one names each winner, but not who else played. Add a column headed "Players", like "Red, Blue".'
    elif len(lacking) == 1 and len({column.meaning for column in columns}) > 4:
        fix = f'This header has no column for the {lacking[0]}: head one "{lacking[0]}", or say which it is.'
    return Unreadable(f"No table of games was found. {fix}", reading.tables[0].place if reading.tables else file)
