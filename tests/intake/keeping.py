"""Writes games down as people do, in a random mix of forms."""

import csv
import datetime as dt
import io
import zipfile
from dataclasses import replace
from itertools import groupby
from xml.sax.saxutils import escape

import polars as pl
import xlsxwriter

from engine.core.record import Player, Record
from engine.core.referee import play_out
from engine.games.register import game_of
from engine.rulesets.catalogue import built_in

NAMES = [("Red", "Blue", "Green"), ("Rød", "Blå", "Grün"), ("Team Red", "Team Blue", "O'Green"), ("A", "B", "C")]
HEADERS = {
    "game": ["game", "Game", "Game #", "Game no.", "Match", "GAME"],
    "date": ["date", "Date", "Played on"],
    "round": ["round", "Rd", "Round #", "Round"],
    "turn": ["turn", "Turn", "Trick", "Turn no"],
    "card": ["card", "Prize", "Mana card", "Card turned"],
    "player": ["player", "Name", "Who", "Player name"],
    "power": ["power", "Power", "Secret power"],
    "bid": ["bid", "Bid", "Bid (1-10)", "Played"],
    "first": ["first", "First player", "Went first"],
    "choice": ["choice", "Named"],
    "wave": ["Wave", "Wave card"],
}
DATES = ["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%y", "%m/%d/%Y", "%d %b %Y", "%B %d, %Y", "%a %d %B %Y", "%Y-%m-%d 00:00:00"]
SIGNS = dict(zip("HDCS", "♥♦♣♠", strict=True))
SUITS = {"H": "hearts", "D": "diamonds", "C": "clubs", "S": "spades"}
MODIFIERS = {
    "redraw": ["redraw", "Re-draw", "Discard & Re-draw Wave Card", "new wave"],
    "change-value": ["change-value", "Value", "Change Numeric Value of Wave", "chg val"],
    "change-suit": ["change-suit", "Suit", "Change Suit of Wave", "ChangeSuit"],
    "prevent": ["prevent", "Prevent Modification of current Wave Card", "PREV", "block"],
    "stop": ["stop", "pass", "Done", "x"],
}


def games(name, count, rng, names=NAMES[0]):
    rules = built_in()[name]
    game, made = game_of(rules), []
    for number in range(1, count + 1):
        bots = [game.bot(rng.choice(["random", *game.sample_bots[:2]])) for _ in range(rules.seats)]
        steps, state = play_out(game.start(rules), bots, rng)
        made.append(Record(str(number), tuple(map(Player, names[: rules.seats])), steps, state))
    return made


def standard(records):
    """The standard log, as a row of text for each reveal."""
    return [
        {"game": r.label, "rules": r.rules.name, **{k: "" if v is None else str(v) for k, v in row.items()}}
        for r in records
        for row in game_of(r.rules).sheet.write(r)
    ]


def as_csv(rows):
    return pl.DataFrame(rows, infer_schema_length=None).write_csv().replace('""', "").encode()


class Keeper:
    """One person's habits."""

    def __init__(self, rng):
        self.rng, self.habits = rng, {}

    def habit(self, name, *choices):
        if name not in self.habits:
            self.habits[name] = self.rng.choice(choices or (False, True))
        return self.habits[name]

    def evening(self):
        """Some games, and the file that this person keeps of them."""
        name = self.habit("rules", "mana", "mana", "mana-3p", "mana-air", "gops", "gops-3p", "waves", "waves")
        records = games(name, self.rng.randint(1, 4), self.rng, self.habit("names", *NAMES))
        if self.habit("numbers start again"):
            records = [replace(record, label=str(at % 2 + 1)) for at, record in enumerate(records)]
        if self.habit("dated"):
            records = [replace(record, date=dt.date(2026, 3, 14 + at // 3)) for at, record in enumerate(records)]
        layout = self.habit("layout", "long", "wide", *(["across"] * (name != "waves")))
        tables = [getattr(self, layout)(self.spelled(record)) for record in records]
        return records, self.saved(self.cluttered(tables))

    def spelled(self, record):
        rows = standard([record])
        for row in rows:
            row["date"] = record.date.strftime(self.habit("date", *DATES)) if record.date else None
            if "bid" in row:
                row["card"], row["bid"] = self.auction_card(row["card"]), self.number(row["bid"])
                row["power"] = self.habit("power", str, str.title, lambda p: p[:1].upper())(row["power"])
            elif "player" in row:
                row["card"] = self.waves_card(row["card"])
                if row.get("choice") and self.habit("choice with its card"):
                    row["card"] += self.habit("arrow", " > {}", " ({})", ": {}", " to {}").format(row.pop("choice"))
            else:
                row["card"] = self.wave(row["card"])
        return rows

    def number(self, text):
        court = {"1": "A", "11": "J", "12": "Q", "13": "K"} if self.habits["rules"].startswith("gops") else {}
        ways = (str, "{}.0".format, lambda n: court.get(n, n), "1900-01-{:0>2}".format, "{:0>2}/01/1900".format)
        return ways[self.habit("numbers", 0, 0, 1, 2, 2, 3, 4)](text)

    def auction_card(self, text):
        value, _, symbols = text.partition(" ")
        if not symbols:
            return self.number(value)
        names = symbols.split("/")[:: self.rng.choice((1, -1))]
        pictures = {"earth": "🌍", "water": "💧", "fire": "🔥", "air": "💨"}
        return self.habit(
            "cards",
            lambda v, names: f"{v} {'/'.join(names)}",
            lambda v, names: v + "".join(name[0] for name in names).upper(),
            lambda v, names: f"{' + '.join(names).title()} {v}",
            lambda v, names: f"{v} {'-'.join(name[0] for name in names)}",
            lambda v, names: f"{v} of {' and '.join(names)}",
            lambda v, names: v + "".join(map(pictures.get, names)),
        )(value, names)

    def waves_card(self, text):
        if text in MODIFIERS:
            return self.habit(text, *MODIFIERS[text])
        number, suit = text[:-1].replace("1", "A") if text[:-1] == "1" and self.habit("aces") else text[:-1], text[-1]
        ways = (number + suit, number + SIGNS[suit], f"{number} of {SUITS[suit]}", f"{suit}{number}".lower())
        return ways[self.habit("cards", *range(4))]

    def wave(self, text):
        goal, _, what = text.partition(" ")
        if what == "win":
            return self.habit("number waves", "{}s win", "{}'s Win", "{}'s", "{}s").format(goal[:-1])
        short = {"highest": "Hi", "lowest": "Lo"}[goal]
        ways = (
            text,
            f"{goal} {what.rstrip('s')} wins".title(),
            f"{goal[:-3]} {what}",
            f"{short} {SIGNS.get(what[0].upper(), '')}",
        )
        return ways[self.habit("waves", *range(4))]

    def kept(self, row, *wanted):
        unwritten = {"turn": self.habit("no turns"), "date": row["date"] is None}
        unwritten["round"] = self.habits["rules"].startswith("gops") and self.habit("no rounds")
        unwritten["power"] = self.habits["rules"].startswith("gops")
        return {key: row.get(key, "") for key in wanted if not unwritten.get(key)}

    def long(self, rows):
        waves = self.habits["rules"] == "waves"
        own = ("player", "card", "choice", "first") if waves else ("card", "player", "power", "bid")
        if not waves and not self.habit("no turns") and not self.habit("numbers start again"):
            order = self.habit("sorted by", None, None, "player", "card")
            seats = list(dict.fromkeys(row["player"] for row in rows))
            if order:
                rows = sorted(rows, key=lambda row: seats.index(row["player"]) if order == "player" else row["card"])
        return [self.kept(row, "date", "game", "round", "turn", *own) for row in rows]

    def wide(self, rows):
        names, table = list(dict.fromkeys(row["player"] for row in rows if "player" in row)), []
        waves = self.habits["rules"] == "waves"
        plays = (
            self.habit("plays", "{}", "{} card")
            if waves
            else self.habit("bids", "{}", "{} bid", "Bid ({})", "{}'s bid")
        )
        for _, turn in groupby(
            rows, key=lambda row: (row["round"], row["turn"], row.get("player") is None and id(row))
        ):
            by_name = {row.get("player"): row for row in turn}
            first = next(iter(by_name.values()))
            if waves:
                line = self.kept(first, "date", "game", "first", "round", "turn") | {
                    "wave": first["card"] * (None in by_name)
                }
                line |= {plays.format(name): by_name.get(name, {}).get("card", "") for name in names}
                line |= {f"{name} choice": by_name.get(name, {}).get("choice", "") for name in names}
                opens = None not in by_name and first["turn"] == "1"
                if opens and self.habit("first wave beside the plays"):
                    line["wave"] = table.pop()["wave"]
            else:
                line = self.kept(first, "date", "game", "round", "turn", "card")
                line |= {
                    plays.format(n): by_name[n]["bid"] if n in by_name else self.habit("out", "", "-") for n in names
                }
                line |= {f"{n} power": by_name.get(n, {}).get("power", "") for n in names if first["power"]}
            table.append(line)
        return table

    def across(self, rows):
        table, heading = [], self.habit("turns", "{}", "T{}", "Turn {}")
        for _, in_round in groupby(rows, key=lambda row: row["round"]):
            in_round = list(in_round)
            blank = {heading.format(row["turn"]): self.habit("out", "", "-") for row in in_round}
            lines = {"Card": self.kept(in_round[0], "date", "game", "round", "player", "power") | blank}
            lines["Card"] |= {"player": self.habit("table", "Card", "Prize")} | (
                {"power": ""} if in_round[0]["power"] else {}
            )
            for row in in_round:
                own = lines.setdefault(
                    row["player"], self.kept(row, "date", "game", "round", "player", "power") | blank
                )
                lines["Card"][heading.format(row["turn"])], own[heading.format(row["turn"])] = row["card"], row["bid"]
            table += lines.values()
        return table

    def cluttered(self, tables):
        """Rows of cells for each game, the first of them with the header."""
        keys = list(tables[0][0])
        if self.habits["layout"] == "long" and self.habit("shuffled columns"):
            self.rng.shuffle(keys)
        header = [self.habit(f"{key} header", *HEADERS[key]) if key in HEADERS else key for key in keys]
        if self.habits["rules"] == "waves" and "card" in keys:
            header[keys.index("card")] = self.habit("played", "card", "Card played")
        extra = ["Snacks", "Comments"][: self.habit("extra columns", 0, 1, 2)]
        repeated = self.habit("repeats", None, "", '"', "ditto")
        thinned = {"date", "game", "round", "first"} | (
            {"turn", "card"} if "bid" in keys and not self.habits.get("sorted by") else set()
        )
        sheets = []
        for table in tables:
            rows, above = [], {}
            for row in table:
                cells = [
                    repeated if repeated is not None and key in thinned and above.get(key) == row[key] else row[key]
                    for key in keys
                ]
                if self.habit("stray spaces"):
                    cells = [
                        f" {cell.lower() if key == 'player' and self.rng.random() < 0.1 else cell} "
                        for key, cell in zip(keys, cells, strict=True)
                    ]
                said = ["crisps", self.rng.choice(["", "", "ha", 'a 3" gap', "slow, then a groan", "two\nlines"])]
                rows.append(cells + said[: len(extra)])
                above = row
            if self.habit("totals"):
                rows.append(["Total", *[""] * (len(keys) - 2), "165"])
            rows += [[]] * self.habit("blank rows", 0, 1, 3)
            sheets.append(([header + extra] if not sheets or self.habit("repeated header") else []) + rows)
        title = [["Playtest, at the kitchen table"], []] * self.habit("title")
        if self.habit("file", "text", "text", "text", "xlsx", "ods") != "text" and self.habits.get("repeated header"):
            return [title + rows for rows in sheets]
        return [title + [row for rows in sheets for row in rows]]

    def saved(self, sheets):
        if self.habits["file"] != "text":
            return {"xlsx": as_xlsx, "ods": as_ods}[self.habits["file"]](sheets)
        mark, end = self.habit("separator", ",", ";", "\t", "|"), self.habit("line end", "\n", "\r\n", "\r")
        quoting = self.habit("quoting", csv.QUOTE_MINIMAL, csv.QUOTE_ALL, None)
        text = io.StringIO()
        for row in sheets[0]:
            if quoting is None:
                text.write(mark.join(f'"{c}"' if mark in c or "\n" in c else c for c in row).rstrip(mark) + end)
            else:
                csv.writer(text, delimiter=mark, lineterminator="\r\n", quoting=quoting).writerow(row)
        text = text.getvalue().replace("\r\n", end)
        try:
            return text.encode(self.habit("encoding", "utf-8", "utf-8-sig", "utf-16", "cp1252"))
        except UnicodeEncodeError:
            return text.encode()


def as_xlsx(sheets):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True, "strings_to_numbers": True}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for line, row in enumerate(rows):
                sheet.write_row(line, 0, row)
    return file.getvalue()


def as_ods(sheets, raw=""):
    def cell(text):
        typed = f'<table:table-cell office:value-type="string"><text:p>{escape(text)}</text:p></table:table-cell>'
        if text.strip().startswith("1900-01-"):
            day = dt.date(1899, 12, 30) + dt.timedelta(int(text.strip()[-2:]))
            return f'<table:table-cell office:value-type="date" office:date-value="{day}"/>'
        return typed if text else "<table:table-cell/>"

    tables = "".join(
        f'<table:table table:name="Sheet{number}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row or ['']))}</table:table-row>" for row in rows)
        + f"{raw}</table:table>"
        for number, rows in enumerate(sheets, 1)
    )
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return file.getvalue()
