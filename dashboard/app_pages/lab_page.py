"""Bots try a rule set before people do."""

import streamlit as st

from dashboard.lab import tools
from dashboard.lab.choosing import chosen_rules
from dashboard.lab.runs import Lab
from dashboard.shell import frame
from dashboard.shell.database import user_store
from dashboard.shell.scope import page_head
from engine.core.choosing import AS_PEOPLE, LEARNER, SELF_TAUGHT, TABLE_BOT
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.lab.running import SECONDS, with_learner
from engine.lab.studies import MECHANICS
from engine.lab.table_bot import has_table
from engine.rulesets.catalogue import Catalogue

TOOLS = {
    MECHANICS: tools.mechanics,
    "Studies": tools.studies,
    "What if": tools.change,
    "Simulate": tools.simulate,
    "Tournament": tools.compete,
    "People against bots": tools.overlay,
    "Plan a playtest": tools.plan,
}
TIMES = {SECONDS: "10 seconds", 60.0: "A minute", 600.0: "10 minutes"}
LIMITS = (
    "Bots show what the rules make likely: how often ties come up, whether a seat or a simple habit has an edge, "
    "and which way a change pushes. They cannot show what is fun, what confuses a new player or how long a game "
    "takes. A comparison is played by several kinds of bot. Where all agree, the cause "
    "probably lies in the rules. Where they disagree, it lies in how the game is played: ask people."
)


def settings(book: Catalogue, rules: Rules) -> Lab:
    played = user_store().ask(has_table, rules)
    lab = Lab(book, rules, with_learner(rules, [*[TABLE_BOT] * played, *game_of(rules).bots]))
    runs = {name: job for name in TOOLS if (job := lab._replace(tool=name).job)}
    latest = max(runs, key=lambda name: runs[name].started, default=None)
    if latest and "tool" not in st.query_params and "tool" not in st.session_state:
        st.session_state["tool"] = latest
    for name, usual in (("seed", 1), ("seconds", SECONDS)):
        st.session_state.setdefault(f"lab-{name}", runs[latest].asked[name] if latest else usual)
    with st.popover("Settings", icon=":material/tune:"):
        hint = "Bots stop sooner once they have played plenty. A simulation plays all the games that you ask for."
        seconds = st.radio("Time for an answer", TIMES, format_func=TIMES.__getitem__, help=hint, key="lab-seconds")
        seed = st.number_input("Seed", 0, 10**9, help="The same seed deals the same games.", key="lab-seed")
    return lab._replace(seed=seed, seconds=seconds)


book, rules = chosen_rules(head := page_head())
with head:
    frame.style("lab.css")
    lab = settings(book, rules)
for tab, name in zip(st.tabs(list(TOOLS), key="tool", on_change="rerun", bind="query-params"), TOOLS, strict=True):
    if tab.open:
        with tab:
            TOOLS[name](lab._replace(tool=name))
with st.expander("Who are the bots, and what can they show?", icon=":material/smart_toy:"):
    st.write(LIMITS)
    said = {name: bot.description for name, bot in game_of(rules).bots.items()} | {
        TABLE_BOT: AS_PEOPLE,
        LEARNER: SELF_TAUGHT,
    }
    st.markdown("\n".join(f"- **{name}**: {said[name]}" for name in lab.bots))
