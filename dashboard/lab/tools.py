"""The lab's tools, one for each tab: a few controls, a button, and the answer."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from dashboard.lab.runs import Lab, Run, play, show_run
from dashboard.shell import navigation
from dashboard.shell.database import user_store
from dashboard.widgets.sections import show_section
from dashboard.widgets.text import plain
from engine.answers.fairness import powers_of
from engine.answers.finding import FEWEST_CLEAR
from engine.core.choosing import TABLE_BOT
from engine.core.rules import Rules
from engine.core.words import count, listed
from engine.games.experiments.experiment import Study, lower
from engine.games.register import game_of, simulator_of, studies_of
from engine.lab import glance, people, planning, simulating, what_if
from engine.lab.tournament import entrants, tournament
from engine.rulesets.differences import wordings
from engine.rulesets.rule_forms import Field
from engine.stats.measures import DRAWS, Measure, tally_measures
from engine.stats.simulation import Match
from engine.store import listing
from engine.store.selection import Filter, Selection

_SIZES = (100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000)
_WHOLE = "A whole rule set"
_WINS, _POWER = "A player or seat that wins too often", "A power that wins too often"


def _kept(lab: Lab, name: str) -> dict[str, Any]:
    """For a control that keeps its value while its tab is closed. Each rule set has its own."""
    return {"key": f"lab-{name}-{list(lab.book.rule_sets).index(lab.rules.name)}", "persist_state": "page"}


def _kinds(lab: Lab, tool: str, usual: Sequence[str] | None = None) -> list[str]:
    """The table bot takes part unless `usual` says otherwise."""
    slow, bots = simulator_of(lab.rules).slow_bots(), lab.bots
    hint = f"With {listed(slow)}, far fewer games fit in the time." if slow else None
    default = list(usual or (*[TABLE_BOT] * bool(lab.table), *simulator_of(lab.rules).usual_bots(lab.rules)))
    chosen = st.pills(
        "Kinds of bot", bots, selection_mode="multi", default=default, help=hint, **_kept(lab, f"bots-{tool}")
    )
    return [bot for bot in bots if bot in chosen]


def _start(label: str) -> bool:
    return st.button(label, type="primary", icon=":material/play_arrow:")


def studies(lab: Lab) -> None:
    asked: list[Study] = studies_of(lab.rules).studies(lab.rules)
    st.caption("The questions that this game's design raises. Press one, and bots play it out.")
    with st.container(key="lab-studies"):
        pressed = [one for one in asked if st.button(one.question, icon=":material/play_circle:", width="stretch")]
    invited = [
        bot
        for bot in simulator_of(lab.rules).slow_bots()
        if st.checkbox(f"Let the {bot} bot join in, with far fewer games", **_kept(lab, f"invite-{bot}"))
    ]
    for study in pressed:
        play("studies", lab, (study.key, invited), partial(study.design, lab.rules, invited), about=study.method)
    show_run("studies", lab)


def simulate(lab: Lab) -> None:
    game, rules = game_of(lab.rules), lab.rules
    bots, first = lab.bots, (TABLE_BOT,) * rules.seats if lab.table else (game.sample_bots * 2)[-rules.seats :]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        seated = [
            st.selectbox(f"Seat {seat}", bots, bots.index(bot), width=150, **_kept(lab, f"seat-{seat}"))
            for seat, bot in enumerate(first, 1)
        ]
        match = Match(rules, tuple(seated)).like(lab.weights)
        usual = (
            1_000_000
            if simulator_of(lab.rules).has_kernel(match)
            else 100
            if set(seated) & set(simulator_of(rules).slow_bots())
            else 10_000
        )
        games = st.selectbox("Games", _SIZES, _SIZES.index(usual), "{:,}".format, width=150)
        starting = _start("Simulate")
    if starting:
        play("simulate", lab, (seated, games), partial(simulating.simulation, match), games)
    if run := show_run("simulate", lab, (seated, games)):
        _review(run)


def _review(run: Run) -> None:
    st.divider()
    topics = list(simulating.topics(run.rules))
    label = "Look at these games as you would at your own"
    if topic := st.segmented_control(label, topics, default=topics[0], format_func=str.capitalize):
        if topic not in run.reviews:
            with st.spinner("Going through the first games move by move."):
                run.reviews[topic] = simulating.reviewed(run.experiment.matches[0], run.totals[0], run.seed, topic)
        games, sections = run.reviews[topic]
        st.caption(f"From the first {count(games, 'game')} of this run. The players are bots.")
        for section in sections:
            show_section(section)


def _values(lab: Lab, key: str, field: Field) -> str:
    """The values to try, as `what_if` reads them."""
    now, kept = what_if.spelled(field.value), _kept(lab, f"values-{key}")
    if field.kind == "switch":
        st.caption(plain(f"The bots will try this: {lower(wordings(lab.rules)[key].chosen(not field.value))}."))
        return what_if.spelled(not field.value)
    if field.kind == "choice":
        others = [choice for choice in field.choices if choice != field.value]
        chosen = st.pills(
            f"Now: {field.choices[field.value]}. Try instead:",
            others,
            selection_mode="multi",
            default=others,
            format_func=field.choices.__getitem__,
            **kept,
        )
        return ",".join(chosen)
    if field.kind == "number":
        near = [n for n in range(field.value - 1, field.value + 3) if (field.least or 0) <= n <= (field.most or n)]
        suggested = ", ".join(str(n) for n in near if n != field.value and what_if.playable(lab.rules, key, n))
        label = f"Now it is {now}. Values to try, such as 3, or 1, 3, 4, or 1-5"
        return str(st.text_input(label, suggested, max_chars=200, width=420, **kept))
    label = plain(f"Now it is {now}. Lists to try, one on each line")
    return str(st.text_area(label, field.value, max_chars=20_000, width=420, **kept))


def change(lab: Lab) -> None:
    rules, fields = lab.rules, what_if.keys(lab.rules)
    others = [r for r in lab.book.rule_sets.values() if r.design == rules.design and r.signature != rules.signature]
    options = [*fields, *[_WHOLE] * bool(others)]
    first = st.query_params.get("key") if st.query_params.get("key") in fields else None
    first = first or next(key for key, field in fields.items() if field.kind == "choice")
    key = st.selectbox(
        "What to change",
        options,
        options.index(first),
        lambda key: fields[key].label if key in fields else key,
        width=420,
        **_kept(lab, "key"),
    )
    if key == _WHOLE:
        other = st.selectbox("Play instead", others, format_func=lambda one: one.name, width=420)
        design = partial(what_if.against, rules, other)
    else:
        design = partial(what_if.what_if, rules, key, _values(lab, key, fields[key]))
    bots = _kinds(lab, "what-if")
    if _start("See what moves"):
        play("what-if", lab, (design.args, bots), partial(design, bots))
    show_run("what-if", lab, (design.args, bots))


def compete(lab: Lab) -> None:
    st.caption("If one simple way of playing beats all others, players will find it and the game will go stale.")
    bots = _kinds(lab, "tournament", [*[TABLE_BOT] * bool(lab.table), *entrants(lab.rules)])
    if _start("Run the tournament"):
        play("tournament", lab, bots, partial(tournament, lab.rules, bots))
    show_run("tournament", lab, bots)


def overlay(lab: Lab) -> None:
    rules = lab.rules
    with user_store().read() as con:
        own, everything = (listing.census(con, Filter(rules, who=who)) for who in ("people", "all"))
        titles = listing.playtests(con, Filter(rules, who="people"))
    if not own.games:
        bots_only = f" The {count(everything.games, 'game')} with bots cannot stand in." if everything.games else ""
        st.info(plain(f"There are no games of {rules.name} between people yet.{bots_only}"))
        with st.container(horizontal=True):
            st.page_link(navigation.file("import"), label="Import games", icon=":material/upload_file:")
            table = {"rules": lab.book.address(rules)}
            st.page_link(navigation.file("play"), label="Play", icon=":material/playing_cards:", query_params=table)
        return
    left_out = f" Left out: {count(everything.with_bots, 'game')} with a bot." if everything.with_bots else ""
    st.caption(plain(f"You have {count(own.games, 'game')} of {rules.name} between people.{left_out}"))
    playtest = st.selectbox("Playtest", titles, None, placeholder="All", width=300) if len(titles) > 1 else None
    bots = _kinds(lab, "people")
    if _start("Lay the bots over my games"):
        with user_store().read() as con:
            tallies = people.tallied(Selection(con, Filter(rules, (playtest,) if playtest else (), who="people")))
        play("people", lab, (playtest, bots, own.games), partial(people.people_against_bots, rules, tallies, bots))
    show_run("people", lab, (playtest, bots, own.games))


def plan(lab: Lab) -> None:
    rules, game = lab.rules, game_of(lab.rules)
    measures = {f"A change in: {m.label}": m for m in game.measures(rules) if m.key != "minutes"}
    wins = {_WINS: 1.0} | ({_POWER: rules.seats / len(powers)} if (powers := powers_of(rules)) else {})
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sought = st.selectbox("What are you looking for?", [*wins, *measures], width=380, **_kept(lab, "sought"))
        measure, even = measures.get(sought), 100 // rules.seats
        if measure is None:
            size = float(st.number_input("Its true win rate, in %", even + 1, 100, even + 10, width=190))
        elif measure.share:
            size = float(st.number_input("By percentage points", 1, 50, 5, width=190))
        else:
            size = st.number_input("By how much", 0.01, 1000.0, 1.0, 0.5, width=190)
        evening = st.number_input("Games in one playtest", 1, 1000, 8, width=190, **_kept(lab, "evening"))
    if measure is None:
        draws = _in_peoples_games(rules, DRAWS).tally
        drawn = draws.value if draws.games >= FEWEST_CLEAR else glance.gauges(rules)[DRAWS.key].value or 0
        show_section(planning.plan_for_wins(rules, size / 100, evening, wins[sought], round(drawn, 2)))
        return
    asked = measure.key, size, evening
    if _start("Work it out"):
        size, bots = size / 100 if measure.share else size, simulator_of(lab.rules).usual_bots(rules)
        basis = _in_peoples_games(rules, measure)
        play("plan", lab, asked, partial(planning.plan_for_change, rules, measure, size, evening, bots, basis))
    show_run("plan", lab, asked)


def _in_peoples_games(rules: Rules, measure: Measure) -> planning.Basis:
    with user_store().read() as con:
        own = Filter(rules, who="people")
        tally = tally_measures(Selection(con, own), game_of(rules).summary_table, [measure])[measure.key]
        return planning.Basis(tally, listing.census(con, own).games)
