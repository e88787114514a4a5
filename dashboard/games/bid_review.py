"""The bid review, in a game's replay."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from dashboard.shell import address
from dashboard.widgets.best_play import show_work, start_review
from dashboard.widgets.sections import show_chart, show_figures
from dashboard.widgets.text import plain
from engine.core.judged_bids import HINDSIGHT, LAST_BIDS, LIMITS, Effort, NoExactAnswer, RoundReview, duration, size
from engine.core.record import Record
from engine.core.words import listed
from engine.review.game import bid_review, bid_review_charts
from engine.store.database import Store

_INTO_VIEW = "<script>document.getElementById('bid-review')?.scrollIntoView()</script>"


def show_bid_review(store: Store, game_id: int, record: Record, turn: int) -> None:
    """`turn` counts from 1 over the whole game, and is 0 before the first."""
    st.header("Bid review, with hindsight", anchor="bid-review")
    try:
        with st.spinner("Solving each round's last bids. The very first time takes some seconds more."):
            rounds = bid_review.review_game(store, game_id, record)
    except NoExactAnswer as reason:
        st.info(plain(reason))
        return
    for remark in bid_review_charts.remarks(rounds):
        st.info(plain(remark))
    if not any(one.contests for one in rounds):
        return
    names = [player.name for player in record.players]
    solver = bid_review.solver_of(record.rules)
    played = solver.rounds_played(record)
    reviewed = [played.index(one.round) + contest.turn for one in rounds for contest in one.contests]
    if "turn" not in st.query_params:
        # Whoever comes for the review starts at its first bid, with the review in sight.
        address.change({"turn": reviewed[0]})
        st.session_state["review-opened"] = True
        st.rerun()
    with st.container(key="answer-bid-review"):
        st.markdown(plain(bid_review_charts.verdict(rounds, names)))
    st.caption(plain(f"{HINDSIGHT} The players may not have known as much. {solver.powers_held(record)}"))
    show_figures(bid_review_charts.figures(rounds, names))
    worst = bid_review_charts.costliest(rounds)
    _steps(turn, reviewed, played.index(worst[0].round) + worst[1].turn if worst else None)
    with st.container():
        _show_turn(rounds, played[:turn], names)
    with st.container():
        if not show_work():
            partly = [one.round for one in rounds if one.contests and not one.whole]
            _offer_whole_rounds(store, game_id, record, partly)
    for column, chart in zip(st.columns(2), (bid_review_charts.split_chart, bid_review_charts.cost_chart), strict=True):
        with column:
            show_chart(chart(rounds, names))
    if st.session_state.pop("review-opened", False):
        st.html(_INTO_VIEW, unsafe_allow_javascript=True)


def _steps(turn: int, reviewed: Sequence[int], costliest: int | None) -> None:
    """These move the whole replay, and pass over the turns that are not reviewed."""
    targets = (
        ("Previous bid", "chevron_left", max((other for other in reviewed if other < turn), default=None)),
        ("Next bid", "chevron_right", min((other for other in reviewed if other > turn), default=None)),
        ("Costliest bid", "trending_down", costliest),
    )
    with st.container(horizontal=True, gap="xsmall"):
        for label, icon, target in targets:
            go = partial(address.change, {"turn": target})
            st.button(label, icon=f":material/{icon}:", on_click=go, disabled=target is None)


def _show_turn(rounds: Sequence[RoundReview], played: Sequence[int], names: Sequence[str]) -> None:
    """`played` has the round of each turn up to the one that is shown."""
    if not played:
        st.write("Step through the game to see each bid beside best play.")
        return
    one, turn = rounds[played[-1] - 1], played.count(played[-1])
    contest = next((contest for contest in one.contests if contest.turn == turn), None)
    if contest is None:
        later = f" The review of this round starts at turn {one.contests[0].turn}." if one.contests else ""
        st.markdown(f"**Round {one.round}, turn {turn}** is not reviewed.{later}")
        return
    st.markdown(f"**Round {one.round}, turn {turn}.** {plain(bid_review_charts.turn_summary(one, contest, names))}")
    for column, choice in zip(st.columns(2), contest.choices, strict=True):
        with column:
            show_chart(bid_review_charts.mix_chart(choice, names[choice.seat]))
    st.caption(bid_review_charts.MIX_KEY)


def _offer_whole_rounds(store: Store, game_id: int, record: Record, numbers: Sequence[int]) -> None:
    if not numbers:
        return
    covered = f"The review covers each round's last {LAST_BIDS} bids."
    try:
        efforts: list[Effort] = [bid_review.solver_of(record.rules).whole_effort(record, n) for n in numbers]
        for effort in efforts:
            effort.check(LIMITS)
    except NoExactAnswer as reason:
        st.caption(plain(f"{covered} A whole round cannot be reviewed. {reason}"))
        return
    offers = {f"Review all of round {number}": [number] for number in numbers[:5]}
    if len(numbers) > 1:
        offers["Review every round whole"] = list(numbers)
    with st.container(horizontal=True):
        for label, chosen in offers.items():
            title = f"Solving round{'s' * (len(chosen) > 1)} {listed(chosen)} of game {record.label}"
            work = partial(bid_review.review_whole_rounds, store, game_id, record, chosen)
            st.button(label, on_click=start_review, args=(title, work))
    seconds, memory = map(max, zip(*efforts, strict=True))
    st.caption(f"{covered} A whole round takes {duration(seconds)} and {size(memory)} of memory, and is kept.")
