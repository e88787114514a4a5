"""Short ways to set a game up."""

import datetime as dt
from random import Random

from engine.core.record import Player, Record
from engine.core.referee import TABLE, Step
from engine.games.auction.rules.cards import read_card
from engine.games.register import game_of
from engine.games.waves.rules.cards import Hand, read_wave
from engine.play import moves
from engine.rulesets.catalogue import built_in
from engine.store.live import LiveGame
from engine.store.saving import add_games

NAMES = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange")


def rules_like(name, /, **keys):
    return built_in()[name].changed({"name": f"{name}-test", **keys}) if keys else built_in()[name]


class Table:
    """A game played by hand, step by step."""

    def __init__(self, rules):
        self.rules, self.state, self.steps = rules, game_of(rules).start(rules), []

    def give(self, values):
        step = self.state.need().met(values)
        self.state = self.state.apply(step)
        self.steps.append(step)
        return self

    def record(self, label="1", **more):
        return Record(label, tuple(map(Player, NAMES[: self.rules.seats])), self.steps, self.state, **more)


class Auction(Table):
    def __init__(self, rules, *powers):
        super().__init__(rules)
        if rules.powers:
            self.give(dict(enumerate(powers or rules.powers[: rules.players])))

    def turn(self, card, *bids):
        """None is no bid."""
        self.give({TABLE: read_card(str(card), self.rules.all_symbols)})
        return self.give({seat: bid for seat, bid in enumerate(bids) if bid is not None})


class Waves(Table):
    def __init__(self, rules, wave, first=0, hands=(None, None)):
        super().__init__(rules)
        self.give({TABLE: first}).deal(wave, hands)

    def deal(self, wave, hands=(None, None)):
        step = Step("hand", self.state.round + 1, 0, {s: hand and Hand(hand.split()) for s, hand in enumerate(hands)})
        self.state = self.state.apply(step)
        self.steps.append(step)
        return self.wave(wave)

    def wave(self, wave):
        return self.give({TABLE: read_wave(wave)})

    def play(self, *cards):
        return self.give({seat: card for seat, card in enumerate(cards) if card})

    def name(self, choice):
        return self.give({self.state.need().seats[0]: choice})

    def stop(self):
        return self.give(dict.fromkeys(self.state.need().seats, "stop"))


def stored(store, records):
    with store.write() as con:
        return add_games(con, records)


def short(name):
    """The same game in two rounds of a few cards, where a test pays for every turn."""
    if name == "waves":
        return rules_like(name, hand_size=3, rounds=2)
    cards = ["1 earth", "2 water", "3 fire", "5 water/fire"]
    return rules_like(name, cards=cards, bids=[1, 2, 3], rounds=2)


def seated(rules, people=None, bot="random"):
    """People in the first seats, or in all of them, and bots in the rest."""
    people = rules.seats if people is None else people
    return [Player(NAMES[seat], None if seat < people else bot) for seat in range(rules.seats)]


def dealt(rules, way="screen", people=None, bot="random", seed="seed"):
    """A game in play that waits for its first move, and is in no database."""
    players, moment = tuple(seated(rules, people, bot)), dt.datetime(2026, 1, 9)
    game = LiveGame(
        live_id=1, way=way, players=players, tokens=(None,) * rules.seats, seed=seed, session=None,
        date=moment.date(), changed_at=moment, state=game_of(rules).start(rules),
    )  # fmt: skip
    return moves.advanced(game)


def enter(game, *texts):
    """Each text goes to the first seat that is waited for."""
    for text in texts:
        game = moves.commit(game, len(game.steps), moves.waiting(game)[0], str(text))
    return game


def any_move(game, rng):
    """The game after somebody who is waited for has made a legal move."""
    seat = rng.choice(moves.waiting(game))
    return moves.commit(game, len(game.steps), seat, moves.spelled(rng.choice(moves.options(game, seat))))


def positions(game, seed=0):
    """A game in play and all that follow it to its end, without the database."""
    rng = Random(seed)
    yield game
    while moves.waiting(game):
        game = any_move(game, rng)
        yield game
