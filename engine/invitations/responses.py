"""What an invitation's visitors made of the game. The person is the unit: thirty games are not thirty opinions."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import polars as pl
from duckdb import DuckDBPyConnection as Connection

from engine.answers import plots
from engine.answers.sections import Chart, Figure, Section
from engine.core.words import count, listed, number, percent
from engine.invitations.codes import NO_PREFERENCE
from engine.invitations.visiting import VISITOR
from engine.review.players.opinions import ASPECTS
from engine.rulesets.differences import differences, wordings
from engine.stats.intervals import FEWEST_GAMES, Estimate, Tally, wilson
from engine.store import rule_sets
from engine.store.invitations import LATEST_VISITS, Invitation
from engine.store.selection import frame

_GAMES = f"""
    SELECT game_id, seat, visitor, name, place, finished
    FROM visit_games JOIN games USING (uid) JOIN seats USING (game_id) JOIN players USING (player_id)
    WHERE invitation = $1 AND seat = {VISITOR} AND deleted_at IS NULL AND left_out IS NULL
"""
_LONG_PAUSE, _TIMES_USUAL, _MOST_PAUSES = 10, 3, 5


class Stumble(NamedTuple):
    """A place in a game that is worth a look."""

    game_id: int
    text: str


class Quote(NamedTuple):
    who: str
    text: str


class Responses(NamedTuple):
    """`words` are by the question that they answer."""

    verdict: Section
    ratings: Section | None
    stumbles: Section
    moments: Sequence[Stumble]
    words: dict[str, list[Quote]]


def _called(con: Connection, invitation: Invitation) -> tuple[int, list[str]]:
    """The place of the newer rule set, and what to call each: by the one rule that differs, if there is one."""
    offered = invitation.rule_sets
    if len(offered) == 1:
        return 0, [offered[0].name]
    book = rule_sets.catalogue(con)
    new = 0 if offered[1] in book.lineage(offered[0]) else 1
    keys = {difference.key for difference in differences(offered[1 - new], offered[new])}
    if len(keys) > 1 or book.parent(offered[new]) != offered[1 - new]:
        return new, [rules.name for rules in offered]
    rule = wordings(offered[new])[keys.pop()].group.lower().removesuffix("s").removeprefix("a ")
    rule = "rule" if rule in ("rule", "more") else f"{rule} rule"
    return new, [f"the {'new' if place == new else 'old'} {rule}" for place in (0, 1)]


def _people(n: int) -> str:
    return count(n, "person", "people")


def _likely(hits: int, n: int) -> str:
    _, low, high = wilson(hits, n)
    return f"({low * 100:.0f} to {percent(high)})"


def _verdict(invitation: Invitation, games: pl.DataFrame, visits: pl.DataFrame, new: int, called: list[str]) -> Section:
    played = f"{_people(visits.height)} played {count(games.height, 'game')}"
    if len(called) == 1:
        return Section("invitation", "What did strangers make of it?", f"{played} of {called[0]}.")
    both = games.group_by("visitor").agg(pl.n_unique("place")).filter(pl.col("place") == 2)
    votes = visits.join(both, on="visitor")["preferred"].to_list()
    for_new, for_old = votes.count(new), votes.count(1 - new)
    hits, winner, voters = max(for_new, for_old), new if for_new >= for_old else 1 - new, for_new + for_old
    answer = f"{hits} of {voters} preferred {called[winner]} {_likely(hits, voters)}."
    if not voters:
        answer = "Nobody has preferred one version yet."
    elif wilson(hits, voters).low <= 0.5:
        answer += " That could still be chance."
    others = {"had no preference": votes.count(NO_PREFERENCE), "did not say": votes.count(None)}
    others["played only one version"] = visits.height - both.height
    aside = listed(f"{n:,} {what}" for what, n in others.items() if n)
    changed = differences(invitation.rule_sets[1 - new], invitation.rule_sets[new])
    notes = [f"{played}." + f" {aside}." * bool(aside)]
    notes += [f"In {invitation.rule_sets[new].name}: {'; '.join(change.text for change in changed)}."]
    return Section.of("invitation", "Which version did strangers prefer?", answer, notes=notes)


def _mean(values: Sequence[float], ends: tuple[float, float]) -> Estimate | None:
    """Ratings that all agree do not make a mean certain: the range is at least what one other vote could move it."""
    n, total = len(values), sum(values)
    mean = Tally(n, total, n, sum(value**2 for value in values), total, n).mean() if n >= FEWEST_GAMES else None
    if mean is None:
        return None
    reach = max(mean.high - mean.value, 2 / n)
    return Estimate(mean.value, max(mean.value - reach, ends[0]), min(mean.value + reach, ends[1]))


def _rating_rows(rated: pl.DataFrame, names: Sequence[str]) -> Iterator[dict[str, Any]]:
    for aspect in ASPECTS:
        for place, name in enumerate(names):
            if marks := rated.filter(pl.col("place") == place)[aspect].drop_nulls().to_list():
                likely = _mean(marks, (1, 5))
                basis = _people(len(marks)) + (
                    f"; likely {number(likely.low)} to {number(likely.high)}" if likely else ""
                )
                yield {
                    "Rating of": aspect.capitalize(), "Version": name, "Average rating": fmean(marks),
                    "People": len(marks), "Low": likely and likely.low, "High": likely and likely.high,
                    "_basis": basis, "_hover": f"{name}: {aspect} {number(fmean(marks))}\n{basis}",
                }  # fmt: skip


def _ratings(con: Connection, invitation: Invitation) -> Section | None:
    means = ", ".join(f"avg({aspect}) AS {aspect}" for aspect in ASPECTS)
    each = f"SELECT visitor, place, {means} FROM ({_GAMES}) JOIN ratings USING (game_id, seat)"
    names = [rules.name for rules in invitation.rule_sets]
    if not (rows := list(_rating_rows(frame(con, f"{each} GROUP BY ALL", invitation.id), names))):
        return None
    given = (
        listed(
            f"{number(row['Average rating'])} for {row['Rating of'].lower()}" for row in rows if row["Version"] == name
        )
        for name in names
    )
    got = ", and ".join(f"{name} got {marks}" for name, marks in zip(names, given, strict=True) if marks)
    people = max(row["People"] for row in rows)
    answer = f"Out of 5, {got}, from {_people(people)}."
    question = "How did they rate it?"
    if len(names) == 1:
        figures = [Figure(row["Rating of"], number(row["Average rating"]), row["_basis"]) for row in rows]
        return Section("invitation-ratings", question, answer, figures)
    table = pl.DataFrame(rows, schema_overrides={"Low": pl.Float64, "High": pl.Float64})
    figure = plots.dots(table, "Rating of", "Average rating", ".2~r", group="Version", span=(0.8, 5.2))
    caption = "From 1, poor, to 5, great. Each person counts once."
    chart = Chart("invitation-rating-chart", "Did the versions feel different?", caption, figure, table)
    return Section("invitation-ratings", question, answer, charts=[chart])


def _stumbles(con: Connection, invitation: Invitation, people: int) -> tuple[Section, list[Stumble]]:
    own = f"FROM ({_GAMES}) JOIN events USING (game_id, seat)"
    left = con.execute(
        f"SELECT game_id, visitor, name, arg_max(round, step), arg_max(turn, step) {own} WHERE NOT finished "
        "GROUP BY ALL ORDER BY ALL",
        [invitation.id],
    ).fetchall()
    paused = con.execute(
        f"SELECT game_id, visitor, name, round, turn, seconds, median(seconds) OVER (PARTITION BY visitor) AS usual "
        f"{own} WHERE seconds IS NOT NULL QUALIFY seconds >= greatest({_LONG_PAUSE}, {_TIMES_USUAL} * usual) "
        "ORDER BY seconds DESC, game_id, step",
        [invitation.id],
    ).fetchall()
    longest = list({row[1]: row for row in reversed(paused)}.values())
    moments = [
        Stumble(game, f"{name} gave up after round {round_}, turn {turn}") for game, _, name, round_, turn in left
    ]
    moments += [
        Stumble(game, f"{name} thought for about {number(seconds, 0)} s in round {round_}, turn {turn}")
        for game, _, name, round_, turn, seconds, _ in sorted(longest, key=lambda row: -row[5])[:_MOST_PAUSES]
    ]

    counts = {"gave a game up": len({row[1] for row in left}), "hesitated": len(longest)}
    answer = " ".join(f"{n:,} of {_people(people)} {did} {_likely(n, people)}." for did, n in counts.items())
    notes = [
        f"To hesitate is to think for {_LONG_PAUSE} seconds or more, and {_TIMES_USUAL} times as long as usual. "
        "Somebody who just closed the page sent no code."
    ]
    return Section.of("invitation-stumbles", "Where did they give up or hesitate?", answer, details=notes), moments


def _words(con: Connection, invitation: Invitation, visits: pl.DataFrame) -> dict[str, list[Quote]]:
    said = {
        question: [
            Quote(who, answers[at]) for who, answers in visits["who", "answers"].rows() if any(answers[at : at + 1])
        ]
        for at, question in enumerate(invitation.questions)
    }
    comments = con.execute(
        f"SELECT place, name, comment FROM ({_GAMES}) JOIN ratings USING (game_id, seat) "
        "WHERE comment IS NOT NULL ORDER BY game_id",
        [invitation.id],
    ).fetchall()
    for place, name, comment in comments:
        said.setdefault(f"After a game of {invitation.rule_sets[place].name}", []).append(Quote(name, comment))
    return {question: words for question, words in said.items() if words}


def responses(con: Connection, invitation: Invitation) -> Responses:
    games = frame(con, _GAMES, invitation.id)
    visits = frame(
        con,
        f"""
        SELECT visitor, who, preferred, coalesce(answers, []) AS answers
        FROM (SELECT visitor, min(name) AS who FROM ({_GAMES}) GROUP BY visitor)
        LEFT JOIN (SELECT * FROM ({LATEST_VISITS}) WHERE invitation = $1) USING (visitor) ORDER BY number
        """,
        invitation.id,
    )
    verdict = _verdict(invitation, games, visits, *_called(con, invitation))
    stumbles, moments = _stumbles(con, invitation, visits.height)
    return Responses(verdict, _ratings(con, invitation), stumbles, moments, _words(con, invitation, visits))
