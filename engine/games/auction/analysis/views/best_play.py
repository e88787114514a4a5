"""How do people's bids compare with best play's?"""

from engine.answers import theme
from engine.answers.sections import Figure, Section
from engine.answers.theme import AMBER, BLUE
from engine.answers.thresholds import concern
from engine.answers.views import Axis, Rates, Rows
from engine.core.judged_bids import HINDSIGHT, LAST_BIDS
from engine.core.words import count, number, percent
from engine.games.auction.analysis import best_play
from engine.games.auction.analysis.best_play import BEST_TIES, BIDS, GIVEN_UP, ONE_GOOD, TIED, seat_games
from engine.games.auction.analysis.measures import pot_axis, rules_of
from engine.stats import rates
from engine.stats.source import Source

_MOST_PLAYERS, _MOST_LINES, _MOST_STEPS = 20, 6, 20
_GAMES, _GIVEN_UP = Rows(lambda source: f"({seat_games(source)})"), GIVEN_UP._replace(x="sum(cost)", n="sum(bids)")
_BOTH = Rows(lambda source: f"(FROM {BIDS.sql(source)}), (VALUES (false), (true)) whose(best)")
_UNREVIEWED = (
    "No bids have been reviewed yet. A review tells whether your players have more to learn, or your game has one "
    "right answer."
)


def _charts(source: Source, blind: float) -> list[Rates]:
    played = source.query(f"SELECT player, count(*) FROM ({seat_games(source)}) GROUP BY ALL ORDER BY 2 DESC, 1").rows()
    names, step = [name for name, _ in played], -(-max((games for _, games in played), default=1) // _MOST_STEPS)
    players = Axis.of("Player", "player", names[:_MOST_PLAYERS])._replace(colours=theme.colours(names[:_MOST_PLAYERS]))
    return [
        Rates(
            "given-up-by-player", "Who gives up least?", _GAMES, _GIVEN_UP, players, None, "dots",
            f"Further left is closer to best play. Up to {_MOST_PLAYERS} players are shown.",
            lambda _: (blind, "Random bids"),
        ),
        Rates(
            "given-up-over-time", "Are the players learning?", _GAMES.where("played > 1"), _GIVEN_UP,
            Axis("Player's reviewed games so far", f"least((nth + {step - 1}) // {step} * {step}, played)"),
            players._replace(labels={name: name for name in names[:_MOST_LINES]}),
            caption=f"A line that falls is a player who is improving. Each point is {count(step, 'game')}.",
        ),
        Rates(
            "bids-beside-best", "Which pots get too much, or too little?", _BOTH,
            rates.mean("Average bid", "bid", "sum(CASE WHEN best THEN best_bid ELSE bid END)"),
            pot_axis(rules_of(source)),
            Axis.cases("Whose", ("Bids made", "NOT best", BLUE), ("Best play", "best", AMBER)),
            caption="The bids made, beside what best play would have bid with the same hands on the same pots.",
        ),
        Rates(
            "one-good-bid", "How often is there only one good bid?", BIDS, ONE_GOOD,
            Axis("Cards left", "cards_left"),
            caption="A good bid is one that some best play makes. With several, there is a real decision or a guess.",
        ),
    ]  # fmt: skip


def closeness_to_best(source: Source) -> Section:
    question = "How close to best play are the bids?"
    given_up, blind, one_good = BIDS.tallies(source, GIVEN_UP, best_play.BLIND, ONE_GOOD)
    if not given_up.games:
        return Section(best_play.ANCHOR, question, _UNREVIEWED)
    tied, best = best_play.TURNS.tallies(source, TIED, BEST_TIES)
    figures = [
        *map(Figure.of, (GIVEN_UP, ONE_GOOD, TIED), (given_up, one_good, tied)),
        Figure(BEST_TIES.label, percent(best.value), f"in the same positions: {BEST_TIES.detail(best)}"),
    ]
    verdict = concern(source, ONE_GOOD, BIDS.each_game(source, ONE_GOOD)).finding(source, one_good)
    whose = f"{source.player}'s" if source.player else "A"
    answer = (
        f"{whose} bid gave up {number(given_up.value, 2)} points on average, "
        f"where a random one would give up {number(blind.value, 2)}. {verdict.text}"
    )
    kinds = source.query(f"SELECT DISTINCT bot IS NULL FROM ({seat_games(source)})").height
    used = (
        f"From the last {LAST_BIDS} bids of each round in {count(given_up.games, 'reviewed game')}, leaving out "
        "bids that were forced." + " Bots' bids count only in the ties and under their own names." * (kinds > 1)
    )
    charts = [chart(source) for chart in _charts(source, blind.value)]
    return Section.of(best_play.ANCHOR, question, answer, figures, charts, [used], [HINDSIGHT])
