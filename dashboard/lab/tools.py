"""The lab's tools, one for each tab: a few controls, a button, and the answer."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from dashboard.lab.runs import Lab
from dashboard.shell import navigation
from dashboard.shell.database import user_store
from dashboard.widgets.sections import show_section
from dashboard.widgets.text import plain
from engine.answers.fairness import powers_of
from engine.core.choosing import LEARNER, TABLE_BOT
from engine.core.rules import Rules
from engine.core.words import count, listed
from engine.games.register import game_of, simulator_of, studies_of
from engine.lab import glance, people, planning, simulating, what_if
from engine.lab.experiment import lower
from engine.lab.learning.depth import kept_report
from engine.lab.learning.players import why_no_learner
from engine.lab.running import why_slow
from engine.lab.studies import Asker
from engine.lab.tournament import entrants, tournament
from engine.rulesets.differences import wordings
from engine.rulesets.rule_forms import Field
from engine.stats.intervals import FEWEST_CLEAR, Tally
from engine.stats.measures import DRAWS, Measure, tally_measures
from engine.stats.simulation import Match
from engine.store import listing
from engine.store.selection import Filter, Selection

_SIZES = (0, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000)
_WHOLE = "A whole rule set"
_WINS, _POWER = "A player or seat that wins too often", "A power that wins too often"


def _kinds(lab: Lab, usual: Sequence[str], without: Sequence[str] = ()) -> list[str]:
    """The table bot takes part too, where there is one."""
    slow, bots = simulator_of(lab.rules).slow_bots(), [bot for bot in lab.bots if bot not in without]
    hint = f"With {listed(slow)}, far fewer games fit in the time." if slow else None
    control = lab.control("bots", [bot for bot in bots if bot in (TABLE_BOT, *usual)], bots)
    chosen = st.pills("Kinds of bot", bots, selection_mode="multi", help=hint, **control)
    return [bot for bot in bots if bot in chosen]


def _pressed(label: str) -> bool:
    return st.button(label, type="primary", icon=":material/play_arrow:")


def _asker(lab: Lab) -> Asker:
    with user_store().read() as con:
        seen = people.tallied(Selection(con, Filter(lab.rules, who="people")))
    return Asker(
        lab.rules, [bot for bot in lab.bots if bot in (TABLE_BOT, *simulator_of(lab.rules).usual_bots(lab.rules))], seen
    )


def mechanics(lab: Lab) -> None:
    """A report that was kept is shown unasked, since that trains nothing."""
    if obstacle := why_no_learner(lab.rules):
        st.info(plain(obstacle))
        return
    asker, job = _asker(lab), lab.job
    games = max((tally.games for tally in asker.seen.values()), default=0)
    title = f"The mechanics of {lab.rules.name}" + f", beside your {count(games, 'game')}" * bool(games)
    if not job or (job.ended.is_set() and (job.ending or (job.title, job.asked["seed"]) != (title, lab.seed))):
        kept = kept_report(lab.rules, lab.seed) and not (job and (job.stopped or job.problem))
        offer = st.empty()
        with offer.container():
            st.markdown(
                "A bot teaches itself your rules. Then each mechanic is taken from it in turn, to see what that "
                "costs. It takes up to two minutes, shows each answer as it comes, and is kept."
            )
            pressed = _pressed("Find out")
        if kept or pressed:
            offer.empty()
            lab.start(title, asker.mechanics)
    lab.show_run()


def studies(lab: Lab) -> None:
    asked = studies_of(lab.rules).studies(lab.rules)
    with st.container(key="lab-studies"):
        pressed = [one for one in asked if st.button(one.question, icon=":material/play_circle:", width="stretch")]
    for study in pressed:
        asker = _asker(lab)
        lab.start(study.question, partial(asker.study, study), asker.plain)
    lab.show_run()


def simulate(lab: Lab) -> None:
    rules, bots = lab.rules, lab.bots
    first = (TABLE_BOT,) * rules.seats if TABLE_BOT in bots else (game_of(rules).sample_bots * 2)[-rules.seats :]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        seated = [
            st.selectbox(f"Seat {seat}", bots, width=150, **lab.control(f"seat-{seat}", bot, bots))
            for seat, bot in enumerate(first, 1)
        ]
        match = Match(rules, tuple(seated))
        slow = why_slow(match)
        control = lab.control(f"games-{bool(slow)}", 0 if slow else 1_000_000)
        games = st.selectbox(
            "Games", _SIZES, format_func=lambda n: f"{n:,}" if n else "As many as fit", width=170, **control
        )
        starting = _pressed("Simulate")
    if slow:
        st.caption(slow)
    if starting:
        title = " against ".join(seated) + (f", {games:,} games" if games else "")
        lab.start(title, simulating.simulation(match), seated, games)
    lab.show_run()


def _values(lab: Lab, key: str, field: Field) -> str:
    """The values to try, as `what_if` reads them."""
    now, control = what_if.spelled(field.value), partial(lab.control, f"values-{key}")
    if field.kind == "switch":
        st.caption(plain(f"The bots will try this: {lower(wordings(lab.rules)[key].chosen(not field.value))}."))
        return what_if.spelled(not field.value)
    if field.kind == "choice":
        others = [choice for choice in field.choices if choice != field.value]
        label, said = f"Now: {field.choices[field.value]}. Try instead:", field.choices.__getitem__
        return ",".join(st.pills(label, others, selection_mode="multi", format_func=said, **control(others)))
    if field.kind == "number":
        near = [n for n in range(field.value - 1, field.value + 3) if (field.least or 0) <= n <= (field.most or n)]
        suggested = ", ".join(str(n) for n in near if n != field.value and what_if.playable(lab.rules, key, n))
        label = f"Now it is {now}. Values to try, such as 3, or 1, 3, 4, or 1-5"
        return str(st.text_input(label, max_chars=200, width=420, **control(suggested)))
    label = plain(f"Now it is {now}. Lists to try, one on each line")
    return str(st.text_area(label, max_chars=20_000, width=420, **control(field.value)))


def change(lab: Lab) -> None:
    rules, fields = lab.rules, what_if.keys(lab.rules)
    others = {
        name: one
        for name, one in lab.book.rule_sets.items()
        if one.design == rules.design and one.signature != rules.signature
    }
    labels = {key: field.label for key, field in fields.items()} | ({"": _WHOLE} if others else {})
    control = lab.control("key", next(key for key, field in fields.items() if field.kind == "choice"), [*labels])
    if (linked := st.query_params.pop("key", None)) in fields:
        st.session_state[control["key"]] = linked
    if key := st.selectbox("What to change", labels, format_func=labels.__getitem__, width=420, **control):
        values = _values(lab, key, fields[key])
        title, design = f"What if “{labels[key]}” is changed?", partial(what_if.what_if, rules, key, values)
    else:
        other = st.selectbox("Play instead", others, width=420, **lab.control("other", next(iter(others)), [*others]))
        title, design = f"What if you played {other}?", partial(what_if.against, rules, others[other])
    bots = _kinds(lab, [LEARNER, *simulator_of(rules).usual_bots(rules)])
    if _pressed("See what moves"):
        lab.start(title, lambda bench: design(bots)(bench), bots)
    lab.show_run()


def compete(lab: Lab) -> None:
    st.caption("If one simple way of playing beats all others, players will find it and the game will go stale.")
    bots = _kinds(lab, entrants(lab.rules))
    if _pressed("Run the tournament"):
        lab.start(f"A tournament of {listed(bots)}", lambda bench: tournament(lab.rules, bots)(bench), bots)
    lab.show_run()


def overlay(lab: Lab) -> None:
    rules = lab.rules
    with user_store().read() as con:
        own, everything = (listing.census(con, Filter(rules, who=who)) for who in ("people", "all"))
        titles = listing.playtests(con, Filter(rules, who="people"))
    if not own.games:
        bots_only = f" The {count(everything.games, 'game')} with bots cannot stand in." if everything.games else ""
        st.info(plain(f"There are no games of {rules.name} between people yet.{bots_only}"))
        with st.container(horizontal=True):
            navigation.link("import", "Import games")
            navigation.link("play", rules=lab.book.address(rules))
        return
    left_out = f" Left out: {count(everything.with_bots, 'game')} with a bot." if everything.with_bots else ""
    st.caption(plain(f"You have {count(own.games, 'game')} of {rules.name} between people.{left_out}"))
    control = lab.control("playtest", None, titles)
    playtest = st.selectbox("Playtest", titles, None, placeholder="All", width=300, **control) if titles[1:] else None
    bots = _kinds(lab, [LEARNER, *simulator_of(rules).usual_bots(rules)], without=[TABLE_BOT])
    if _pressed("Lay the bots over my games"):
        with user_store().read() as con:
            tallies = people.tallied(Selection(con, Filter(rules, (playtest,) if playtest else (), who="people")))
        title = f"{playtest or 'Your ' + count(own.games, 'game')} beside {listed(bots)}"
        lab.start(title, lambda bench: people.people_against_bots(rules, tallies, bots)(bench), bots)
    lab.show_run()


def plan(lab: Lab) -> None:
    rules, game = lab.rules, game_of(lab.rules)
    measures = {f"A change in: {m.label}": m for m in game.measures(rules) if m.given_by == "games"}
    wins = {_WINS: 1.0} | ({_POWER: rules.seats / len(powers)} if (powers := powers_of(rules)) else {})
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choices = [*wins, *measures]
        sought = st.selectbox("What are you looking for?", choices, width=380, **lab.control("sought", _WINS, choices))
        measure, even = measures.get(sought), 100 // rules.seats
        if measure is None:
            size = (
                st.number_input("Its true win rate, in %", even + 1, 100, width=190, **lab.control("rate", even + 10))
                / 100
            )
        elif measure.share:
            size = st.number_input("By percentage points", 1, 50, width=190, **lab.control("points", 5)) / 100
        else:
            size = st.number_input("By how much", 0.01, 1000.0, step=0.5, width=190, **lab.control("amount", 1.0))
        evening = st.number_input("Games in one playtest", 1, 1000, width=190, **lab.control("evening", 8))
    if measure is None:
        draws = _in_peoples_games(rules, DRAWS)[0]
        drawn = draws.value if draws.games >= FEWEST_CLEAR else glance.gauges(rules)[DRAWS.key].value or 0
        show_section(planning.plan_for_wins(rules, size, evening, wins[sought], round(drawn, 2)))
        return
    if _pressed("Work it out"):
        bots, basis = simulator_of(rules).usual_bots(rules), _in_peoples_games(rules, measure)
        lab.start(
            sought, lambda bench: planning.plan_for_change(rules, measure, size, evening, bots, basis)(bench), bots
        )
    lab.show_run()


def _in_peoples_games(rules: Rules, measure: Measure) -> tuple[Tally, int]:
    with user_store().read() as con:
        own = Filter(rules, who="people")
        tally = tally_measures(Selection(con, own), game_of(rules).summary_table, [measure])[measure.key]
        return tally, listing.census(con, own).games
