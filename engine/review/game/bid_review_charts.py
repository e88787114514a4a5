"""One game's review in words and charts."""

from collections.abc import Sequence

import polars as pl

from engine.answers import plots
from engine.answers.sections import Chart, Figure
from engine.answers.theme import ACCENT, GREY, colour, colours
from engine.core.judged_bids import Contest, JudgedBid, Option, RoundReview, Split
from engine.core.words import count, listed, number, percent, signed
from engine.stats import rates

MIX_KEY = (
    "Bars show how often best play makes each bid. A bid that it never makes shows the points that it would give up."
)
_PARTS = {
    "Powers and piles": "what the reviewed cards were worth to each power, between level hands",
    "Card order": "the order in which those cards came",
    "Bids": "what one player's bids gave up, less the other's",
    "Luck of the guess": "how the two bids met, by chance or because one player read the other",
    "Not reviewed": "the other turns: the points won in them, and the hands and pot that they left",
}


def _points(amount: float) -> str:
    if 0 < amount < 0.05:
        return "less than 0.1 points"
    return f"{number(amount)} point{'' if number(amount) == '1' else 's'}"


def _often(chance: float) -> str:
    return "under 0.1%" if chance < 0.001 else "over 99.9%" if 0.999 < chance < 1 else percent(chance)


def _free_choices(rounds: Sequence[RoundReview], seat: int) -> list[JudgedBid]:
    made = (contest.choices[seat] for one in rounds for contest in one.contests)
    return [choice for choice in made if len(choice.options) > 1]


def verdict(rounds: Sequence[RoundReview], names: Sequence[str]) -> str:
    first, second = (sum(choice.cost for choice in _free_choices(rounds, seat)) for seat in range(2))
    if not first and not second:
        return "Every reviewed bid is one that best play sometimes makes."
    first_lost, second_lost = (_points(cost) if cost else "nothing" for cost in (first, second))
    return f"Against best play, {names[0]}'s bids gave up {first_lost}, and {names[1]}'s gave up {second_lost}."


def costliest(rounds: Sequence[RoundReview]) -> tuple[RoundReview, Contest, JudgedBid] | None:
    bids = [(one, contest, choice) for one in rounds for contest in one.contests for choice in contest.choices]
    return max((bid for bid in bids if bid[2].cost), key=lambda bid: bid[2].cost, default=None)


def figures(rounds: Sequence[RoundReview], names: Sequence[str]) -> list[Figure]:
    found = []
    for seat, name in enumerate(names):
        made = _free_choices(rounds, seat)
        good = f"{sum(not choice.cost for choice in made)} of {count(len(made), 'chosen bid')} cost nothing"
        found.append(Figure(f"{name} gave up", number(sum(choice.cost for choice in made)), good))
    if worst := costliest(rounds):
        one, contest, choice = worst
        where = f"{names[choice.seat]}'s {choice.bid} in round {one.round}, turn {contest.turn}"
        found.append(Figure("Costliest bid", number(choice.cost), where))
    return found


def _mix(choice: JudgedBid) -> str:
    made = sorted((option for option in choice.options if option.chance), key=lambda option: -option.chance)
    return ", ".join(f"{option.bid} ({_often(option.chance)})" for option in made)


def comment(choice: JudgedBid) -> str:
    """A bid that best play ever makes is never called a mistake."""
    if len(choice.options) == 1:
        return "There was no choice."
    if choice.cost:
        better = f"always bids {choice.good[0]}" if len(choice.good) == 1 else f"bids {listed(choice.good, 'or')}"
        return f"It gave up {_points(choice.cost)}. Best play {better} here."
    if len(choice.good) == 1:
        return "It cost nothing: this was the only good bid."
    chance = next(option.chance for option in choice.options if option.bid == choice.bid)
    return f"It cost nothing: best play makes this bid {_often(chance)} of the time."


def _label(option: Option) -> str:
    if option.cost:
        return signed(-option.cost) if option.cost >= 0.05 else "≈0"
    return f"{option.chance:.0%}" if option.chance >= 0.01 else "&lt;1%"


def mix_chart(choice: JudgedBid, name: str) -> Chart:
    table = pl.DataFrame(
        {
            "Bid": [f"{o.bid}\nmade" if o.bid == choice.bid else str(o.bid) for o in choice.options],
            "Best play makes it": [option.chance for option in choice.options],
            "Points given up": [float(option.cost) for option in choice.options],
            "_colour": [colour(name) if option.bid == choice.bid else GREY for option in choice.options],
            "_hover": [
                f"Bid {bid}\n" + (f"gives up {_points(cost)}" if cost else f"made {_often(chance)} of the time")
                for bid, chance, cost in choice.options
            ],
        }
    )
    figure = plots.bars(table, "Bid", "Best play makes it", plots.PERCENT)
    figure.update_traces(text=list(map(_label, choice.options)), textposition="outside", cliponaxis=False)
    tallest = max(option.chance for option in choice.options)
    figure.update_layout(height=200, yaxis_range=[0, 1.15 * tallest], yaxis_visible=False, xaxis_tickangle=0)
    shown = table.with_columns(pl.col("Bid").str.replace("\nmade", " (made)"))
    return Chart(f"best-mix-{choice.seat}", f"{name} bid {choice.bid}", comment(choice), figure, shown)


def turn_summary(one: RoundReview, contest: Contest, names: Sequence[str]) -> str:
    def helped(amount: float) -> str:
        return f"was worth {_points(abs(amount))} to {names[amount < 0]}" if abs(amount) >= 0.05 else "helped neither"

    later = sorted((other.card for other in one.contests if other.turn > contest.turn), key=_by_number)
    if not later:
        return f"The last card was {contest.card}, for a pot of {contest.pot}."
    return (
        f"The card was {contest.card}, for a pot of {contest.pot}, with {listed(later)} to come in any order. "
        f"Turning it now {helped(contest.card_order)}, and the luck of the guess {helped(contest.luck)}."
    )


def _by_number(card: str) -> tuple[int, str]:
    return len(card.partition(" ")[0]), card


def split_chart(rounds: Sequence[RoundReview], names: Sequence[str]) -> Chart:
    """Seen from the side of whoever is ahead."""
    split = Split.of(rounds).rounded()
    behind = sum(one.margin for one in rounds) < 0
    ahead, along = names[behind], "Points of the margin"
    parts = {name: (-part if behind else part) + 0.0 for name, part in zip(_PARTS, split, strict=True)}
    if all(one.whole for one in rounds):
        del parts["Not reviewed"]
    table = pl.DataFrame({"Part": list(parts), along: list(parts.values()), "What it is": [_PARTS[p] for p in parts]})
    table = rates.with_hover(table, lambda row: f"{row['Part']}: {signed(row[along])}\n{row['What it is']}")
    shades = [ACCENT if points >= 0 else GREY for points in parts.values()]
    figure = plots.bars(table.with_columns(_colour=pl.Series(shades)), "Part", along, across=True)
    reach = 1.35 * max(1, *map(abs, parts.values()))
    figure.update_traces(text=[signed(points) for points in parts.values()], textposition="outside", cliponaxis=False)
    figure.update_xaxes(range=[-reach, reach], zeroline=True, zerolinecolor=GREY)
    margin = number(abs(sum(split)))
    rest = f" “Not reviewed” is {_PARTS['Not reviewed']}." if "Not reviewed" in parts else ""
    return Chart(
        "margin-split",
        f"Where did {ahead}'s margin of {margin} come from?" if margin != "0" else "Why were the scores level?",
        f"Bars to the right helped {ahead}, and they add up to {margin}. The first two are the deal.{rest}",
        figure,
        table,
    )


def _every_bid(rounds: Sequence[RoundReview], names: Sequence[str]) -> pl.DataFrame:
    rows = [
        (one.round, contest.turn, contest.card, contest.pot, names[choice.seat], choice.bid, _mix(choice), choice.cost)
        for one in rounds
        for contest in one.contests
        for choice in contest.choices
    ]
    columns = ["Round", "Turn", "Card", "Pot", "Player", "Bid", "Best play bids", "Points given up"]
    return pl.DataFrame(rows, columns, orient="row", schema_overrides={columns[-1]: pl.Float64})


def cost_chart(rounds: Sequence[RoundReview], names: Sequence[str]) -> Chart:
    table = rates.with_hover(
        _every_bid(rounds, names),
        lambda row: (
            f"Round {row['Round']}, turn {row['Turn']}: {row['Card']}\n{row['Player']} bid {row['Bid']}\n"
            f"Best play bids {row['Best play bids']}"
        ),
    )
    moments = table.with_columns(pl.format("{}·{}", "Round", "Turn").alias("Round and turn"))
    figure = plots.bars(moments, "Round and turn", "Points given up", group="Player", colours=colours(names))
    figure.update_yaxes(range=[0, 1.05 * max(1, *table["Points given up"])])
    return Chart("bid-costs", "Which bids gave up points?", "No bar means that a bid cost nothing.", figure, table)


def remarks(rounds: Sequence[RoundReview]) -> list[str]:
    return [f"Round {one.round} cannot be reviewed: {one.remark}." for one in rounds if one.remark]
