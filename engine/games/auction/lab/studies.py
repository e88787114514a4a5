"""The questions in the post that Mana comes from, as experiments."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import comb

from engine.answers.sections import Chart, Figure, Section
from engine.core.errors import RulesError
from engine.core.rules import Rules
from engine.core.words import listed, number, percent, sentence
from engine.games.auction import AUCTION
from engine.games.auction.lab.habits import count_habits as count_habits
from engine.games.auction.lab.habits import habits as habits
from engine.games.auction.lab.interventions import BLOCKING, HUNTING, SITTING_OUT
from engine.games.auction.lab.kernel_scope import COMPILED_BOTS
from engine.games.auction.lab.simulation import power_read, repairs, usual_bots
from engine.games.auction.rules.keys import AuctionRules
from engine.games.experiments import experiment as ex
from engine.games.experiments.experiment import WINS, Axes, Experiment, Played, Point, Study
from engine.games.experiments.simulated_measures import rate
from engine.games.experiments.variant_comparison import Trial, Variant, renamed
from engine.stats.differences import difference
from engine.stats.intervals import Estimate
from engine.stats.simulation import Match

EVENING = 8
_WATCHED = 500
"""Games that are gone through move by move, which is far slower than playing them."""
_OUTRIGHT = rate("wins:0", "Games won")
_READ = rate("read", "Power named rightly")


def _public(rules: AuctionRules, invited: Sequence[str]) -> Experiment:
    variants = [
        Variant("hidden powers", renamed(rules, "hidden", {"powers_public": False})),
        Variant("public powers", renamed(rules, "open", {"powers_public": True})),
    ]
    note = "Only bots that care about their opponent's power take part. None can tell you whether a secret is fun."
    trial = Trial(AUCTION, variants, ("blocker", "reader", "bluffer", *invited))
    return _secret(*variants).also(trial.experiment("public", "What else would public powers change?", [note]))


def _secret(hidden: Variant, public: Variant) -> Experiment:
    """The reader and the blocker differ only in what they make of the bids, so their gap is that skill's worth."""
    others = ("random", "matcher", "raiser")
    tail = ex.RISK / 2 / len(others)
    matches = {
        (variant.label, bot, other): Match.against(variant.rules, bot, other)
        for variant in (hidden, public)
        for bot in ("blocker", "reader")
        for other in others
    }

    def conclude(played: Played) -> list[Section]:
        wins = {key: played[match][WINS.key] for key, match in matches.items()}
        unseen, seen = (
            [
                wins[variant.label, "reader", other].value - wins[variant.label, "blocker", other].value
                for other in others
            ]
            for variant in (hidden, public)
        )
        skill = any(
            (
                change := difference(
                    WINS, wins[hidden.label, "blocker", other], wins[hidden.label, "reader", other], tail
                )
            )
            and change.low > ex.SMALLEST_SHARE
            for other in others
        )
        opening = (
            "Only if you want one skill less: hiding them makes bids worth reading."
            if skill
            else "These bots show no skill that would be lost."
        )
        answer = (
            f"{opening} With hidden powers, reading an opponent's bids changes a bot's wins by "
            f"{ex.spread(partial(ex.moved_by, WINS), unseen)} percentage points, depending on the opponent. "
            f"With public powers it is {ex.spread(partial(ex.moved_by, WINS), seen)}."
        )
        charts = []
        for variant in (hidden, public):
            tallies = ((other, bot, tally) for (label, bot, other), tally in wins.items() if label == variant.label)
            charts += ex.chart(
                f"secret-{variant.label.split()[0]}",
                f"Who wins with {variant.label}?",
                "The reader is a blocker that also works out powers from the bids.",
                Axes("Opponent", WINS.label, "Bot"),
                ex.points(WINS, tallies),
                (1 / variant.rules.seats, "An even share"),
                ex.bot_colours(AUCTION),
            )
        return [Section("secret", "Should powers be public?", answer, (), charts, [ex.DRAWS_SHARED])]

    return Experiment(list(matches.values()), conclude)


def _gain(rules: Rules, key: str, question: str, bot: str, without: str, others: Sequence[str]) -> Experiment:
    """Two bots that differ in one habit, each against the same opponents."""
    matches = {other: [Match.against(rules, one, other) for one in (without, bot)] for other in others}

    def conclude(played: Played) -> list[Section]:
        dots, ways = [], {}
        for other, pair in matches.items():
            before, after = (played[match][WINS.key] for match in pair)
            likely, sure = (difference(WINS, before, after, ex.RISK / 2 / n) for n in (1, len(others)))
            if likely and sure:
                detail = f"{bot} wins {WINS.shown(after.value)} of games, and {without} {WINS.shown(before.value)}"
                dots.append(Point(other, "", Estimate(*(100 * end for end in likely)), after.games, detail))
                way = ((sure.low > 0) - (sure.high < 0)) * (abs(likely.value) >= ex.SMALLEST_SHARE)
                ways[f"{other} ({ex.moved_by(WINS, likely.value)})" if way else other] = way
        found = set(ways.values())
        opening = (
            "It depends on the opponent." if {1, -1} <= found else "It can." if 1 in found else "Not in these games."
        )
        clauses = ex.by_side(ways, "pays against {}", "costs against {}", "makes no clear difference against {}")
        answer = f"{opening} In percentage points of games won, it {clauses}." if ways else "Let the bots play more."
        charts = ex.chart(
            f"{key}-gain",
            f"What does the {bot} win that the {without} does not?",
            f"{sentence(bot)}: {ex.lower(AUCTION.bots[bot].description)}",
            Axes("Opponent", "Games won, in percentage points", share=False),
            dots,
            (0, "No gain"),
        )
        return [Section(key, question, answer, (), charts)]

    return Experiment([match for pair in matches.values() for match in pair], conclude)


def _readings(rules: AuctionRules, bots: Sequence[str]) -> dict[str, Match]:
    return {bot: Match.against(rules, "reader", bot).observed(power_read, _WATCHED) for bot in bots}


def _read_chart(key: str, rules: AuctionRules, matches: dict[str, Match], played: Played) -> list[Chart]:
    tallies = sorted(
        (int(name.partition(":")[2]), bot, tally)
        for bot, match in matches.items()
        for name, tally in played[match].tallies.items()
    )
    return ex.chart(
        key,
        "Whose bids give their power away?",
        "How often the reader names an opponent's power rightly, as the game goes on.",
        Axes("Turns seen", _READ.label, "Opponent"),
        ex.points(_READ, tallies),
        (1 / (len(rules.powers) - 1), "A blind guess"),
        ex.bot_colours(AUCTION),
    )


def _reading(rules: AuctionRules, invited: Sequence[str]) -> Experiment:
    others = ("random", "matcher", "raiser", "blocker", "reader", *invited)
    watched = _readings(rules, ("random", "matcher", "blocker", "bluffer"))

    def conclude(played: Played) -> list[Section]:
        ends = {bot: played[match][f"read:{rules.turns}"] for bot, match in watched.items()}
        rates = listed(f"{percent(tally.value)} for {bot}" for bot, tally in ends.items())
        answer = (
            f"By the end of a game, the reader's rate of naming the right power is {rates}. "
            f"A blind guess gets {percent(1 / (len(rules.powers) - 1))}."
        )
        charts = _read_chart("read", rules, watched, played)
        return [Section("legible", "Can a power be worked out at all?", answer, (), charts)]

    reading = _gain(rules, "reading", "Does working out the opponent's power pay?", "reader", "blocker", others)
    bluffing = _gain(rules, "bluffing", "Does bluffing pay?", "bluffer", "reader", others)
    return reading.also(bluffing).also(Experiment(list(watched.values()), conclude))


def _shuffled(rules: AuctionRules, invited: Sequence[str]) -> Experiment:
    others = [*COMPILED_BOTS[1:], *invited] if _secretive(rules) else ["matcher", "raiser", "blocker", *invited]
    matches, even = {other: Match.against(rules, "random", other) for other in others}, 1 / rules.seats

    def conclude(played: Played) -> list[Section]:
        wins = {other: played[match][_OUTRIGHT.key] for other, match in matches.items()}
        sides = {other: ex.side(WINS, played[match][WINS.key], even, len(wins)) for other, match in matches.items()}
        worst, *_, best = sorted(wins, key=lambda other: wins[other].value)
        ways = set(sides.values())
        opening = "Against some players." if 1 in ways else "Not in the long run." if -1 in ways else "Not clearly."
        clauses = ex.by_side(sides, "beats {}", "loses to {}", "is too close to call with {}")
        chance = wins[best].value
        lucky = sum(
            comb(EVENING, n) * chance**n * (1 - chance) ** (EVENING - n) for n in range(EVENING // 2, EVENING + 1)
        )
        answer = (
            f"{opening} It {clauses}. It wins from {percent(wins[worst].value)} of its games against {worst} "
            f"to {percent(wins[best].value)} against {best}."
        )
        figures = [
            *(Figure.of(WINS._replace(label=f"Won against {other}"), wins[other]) for other in (worst, best)),
            Figure("Lucky evenings", percent(lucky), f"it wins half or more of {EVENING} games against {best}"),
        ]
        dots = ex.points(WINS, ((other, "", tally) for other, tally in wins.items()))
        title, axes = "How often does the shuffled hand win?", Axes("Opponent", WINS.label)
        charts = ex.chart("shuffled-wins", title, "A draw is no win.", axes, dots, (even, "An even share"))
        return [Section("shuffled", "Does a shuffled hand really win?", answer, figures, charts)]

    return Experiment(list(matches.values()), conclude).also(_unreadable(rules))


def _unreadable(rules: AuctionRules) -> Experiment:
    bots = ("random", "matcher", "blocker")
    watched = {bot: Match.among(rules, bot).observed(count_habits, _WATCHED) for bot in bots}
    read = _readings(rules, bots) if _secretive(rules) else {}
    small, large, *_ = habits(rules)

    def conclude(played: Played) -> list[Section]:
        def bids(bot: str) -> str:
            return " and ".join(number(played[watched[bot]][measure.key].value) for measure in (small, large))

        answer = (
            f"The pot says nothing about its next bid. On small and large pots it bids {bids('random')} on average, "
            f"where the matcher bids {bids('matcher')}. So there is no bid to top by one."
        )
        if read:
            named = {bot: percent(played[match][f"read:{rules.turns}"].value) for bot, match in read.items()}
            answer += (
                f" After a whole game its power is named rightly {named['random']} of the time, and the matcher's "
                f"{named['matcher']}."
            )
        dots = [
            dot
            for measure in (small, large)
            for dot in ex.points(measure, ((bot, measure.label, played[watched[bot]][measure.key]) for bot in bots))
        ]
        caption = "The further apart a bot's two dots, the more the pot tells of its bid. Forced bids are left out."
        charts = ex.chart("pots", "Whose bids follow the pot?", caption, Axes("Bot", "Mean bid", "Pots", False), dots)
        charts += _read_chart("unread", rules, read, played) if read else []
        return [Section("unreadable", "Why is it hard to play against?", answer, (), charts)]

    return Experiment([*watched.values(), *read.values()], conclude)


def _third(rules: AuctionRules, invited: Sequence[str]) -> Experiment:
    two, three = (renamed(rules, f"{n}p", {"players": n}) for n in (2, 3))
    bots = (*usual_bots(rules), *invited)
    trial = Trial(AUCTION, [Variant("two players", two), Variant("three players", three)], bots)
    changes = trial.experiment("third", "What does a third player change?")
    return SITTING_OUT.experiment(three, bots).also(changes) if three.some_sit_out else changes


def _blocking(rules: AuctionRules, invited: Sequence[str]) -> Experiment:
    return BLOCKING.experiment(rules, ("matcher", "blocker", "reader", *invited))


def _hunting(rules: AuctionRules, invited: Sequence[str]) -> Experiment:
    return HUNTING.experiment(rules, ("random", "matcher", "blocker", *invited))


def _air_variants(rules: AuctionRules) -> list[Variant]:
    """Without air and with it, in piles as near their present size as can be. Empty if either cannot be played."""
    plain, found = [power for power in rules.powers if power != "air"], []
    for label, suffix, powers in (("no air", "no-air", plain), ("the air expansion", "air", [*plain, "air"])):
        fitting = []
        for keys in repairs(rules):
            with suppress(RulesError):
                fitting.append(rules.changed({"powers": powers, **keys}))
        if not fitting or not plain or rules.cards:
            return []
        rounds = min(fitting, key=lambda one: abs(one.pile_size - rules.pile_size)).rounds
        found.append(Variant(label, renamed(rules, suffix, {"powers": powers, "rounds": rounds})))
    return found


def _air(rules: AuctionRules, invited: Sequence[str]) -> Experiment:
    trial = Trial(AUCTION, _air_variants(rules), (*usual_bots(rules), *invited))
    return trial.experiment("air", "What does the air expansion change?")


def _secretive(rules: AuctionRules) -> bool:
    """Whether there is a power to work out."""
    return len(rules.powers) > 2 and not rules.powers_public


def studies(rules: AuctionRules) -> list[Study]:
    """Those that can be asked of these rules."""
    public = Study(
        "public", "Should powers be public?", "The same bots play with hidden and with open powers.", _public
    )
    reading = Study(
        "reading",
        "Does working out the opponent's power pay, and does bluffing?",
        "Bots that differ in just that habit meet the same opponents.",
        _reading,
    )
    shuffled = Study(
        "shuffled",
        "Why is a shuffled hand hard to play against, and does it really win?",
        "The designer's niece bids the top card of a shuffled hand. So does the random bot.",
        _shuffled,
    )
    third = Study(
        "third",
        "What does a third player change, and is sitting out a tie good or bad?",
        "The same bots play with two seats and with three.",
        _third,
    )
    air = Study("air", "What does the air expansion change?", "Another power, with its cards and more rounds.", _air)
    blocking = Study("blocking", BLOCKING.question, "One bid is changed, and the game played on.", _blocking)
    hunting = Study("hunting", HUNTING.question, "One player tries both plans on the same cards.", _hunting)
    applies = {
        public: len(rules.powers) > 2,
        reading: _secretive(rules),
        shuffled: True,
        third: len(rules.powers) != 2,
        air: bool(_air_variants(rules)),
        blocking: bool(rules.powers),
        hunting: True,
    }
    return [study for study, asked in applies.items() if asked]
