"""The keys of a Waves of Fight rule set, and the deck that they make."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Literal

from engine.core.keys import Keyed, Trait, key
from engine.core.rules import Rules, WrongKey
from engine.core.words import did_you_mean, listed, quoted
from engine.games.waves.rules.cards import FACES, MODIFIERS, STOP, WAVE_NAMES, WAVES, Wave, plain
from engine.games.waves.rules.effects import EFFECTS, Board, CardEffect
from engine.table.spelling import is_forgotten, is_nothing

MOST_WAVES, MOST_OWN, MOST_EFFECTS = 200, 16, 8
_TAKEN = {plain(name.replace("-", " ")) for name in ("own", "card", STOP, *FACES, *MODIFIERS, *WAVE_NAMES)}


class Modifier(Keyed):
    """A kind of modifier card."""

    name: str = key(span=(1, 30))
    copies: int = key(span=(0, 50))
    does: tuple[str, ...] = key(size=(1, MOST_EFFECTS), noun="effects", like='["flip"]')

    @cached_property
    def effects(self) -> tuple[CardEffect, ...]:
        return tuple(EFFECTS[name] for name in self.does)

    @property
    def options(self) -> tuple[Any, ...]:
        """The suits or numbers that its player may have to name."""
        return max(effect.options for effect in self.effects)

    @property
    def sign(self) -> str:
        return "".join(effect.sign for effect in self.effects[:2])

    @property
    def instant(self) -> bool:
        """It resolves before any other, and nothing blocks it."""
        return self.name == "prevent"

    def blocked(self, board: Board) -> bool:
        return board.prevented and not self.instant and not self.effects[0].unblocks

    def text(self, rules: "WavesRules") -> str:
        first, *rest = (effect.text(rules.wide) for effect in self.effects)
        passes = ["No prevent blocks this card."] if self.effects[0].unblocks else []
        return " ".join([first, *(f"Then {text[0].lower()}{text[1:]}" for text in rest), *passes])

    def fault(self, others: Iterable[str]) -> str:
        """What is wrong with an own modifier, beside those with the other names."""
        name, said, known = plain(self.name), f"The modifier {quoted(self.name)}", {*map(plain, others)}
        if name.replace("-", " ") in _TAKEN or name in known:
            return f"{said} has a name that means something already. Give it another."
        unsafe = name[:1] in "=+-@'" or set(name) & set(',;?"') or is_nothing(name) or is_forgotten(name)
        if unsafe or not self.name.isprintable() or self.name != " ".join(self.name.split()):
            return f"{said} could not be read back from a log. Name it with letters, digits and single spaces."
        cards = {*known, *map(plain, FACES), *MODIFIERS}
        starts = {card.split()[0] for card in (*cards, name)}
        if any(name.startswith(f"{card} ") and name[len(card) :].split()[0] in starts for card in cards):
            return f"{said} would read as two cards in a hand. Join its words with hyphens."
        if unknown := [effect for effect in self.does if effect not in EFFECTS]:
            return f"{said} does {quoted(unknown[0])}, which is not an effect.{_hint(unknown[0], EFFECTS)}"
        if sum(bool(effect.options) for effect in self.effects) > 1:
            return f"{said} may have only one change-suit or change-value. Remove the other from its effects."
        return ""


class WavesRules(Rules):
    design: ClassVar[str] = "waves"
    root: ClassVar[str] = "waves"

    cards_are_spent = Trait()
    """A card that is played leaves the hand, and nothing else changes a hand before the next deal."""
    markers_are_printed = Trait()
    """A round gives its winner the `prize` of a wave card, markers are never lost, and `win` alone ends the game."""

    rounds: int = key("Deals in a game", span=(1, 20))
    hand_size: int = key("Cards in a hand", span=(1, 30))
    modifier_cards: dict[str, int] = key("The usual modifiers in the deck", span=(0, 50), like="{ prevent = 3 }")
    reshuffle: bool = key("Whether cards return before each deal. If not, the deck must cover every deal")
    counts: Literal["last", "all"] = key("Whether a player's latest number card counts, or their best")
    after_stop: Literal["unlimited", "one_card"] = key(
        "Whether the other plays on, or the first turn on which somebody lays no card is the last"
    )
    modifiers: Literal["matching", "wide"] = key(
        "If wide, `change-suit` works on any wave, and `change-value` swaps highest and lowest"
    )
    clash: Literal["second_last", "first_last", "cancel"] = key(
        "Whose modifier has the last word. If they cancel, only `prevent` works"
    )
    nobody: Literal["void", "replay", "nearest"] = key(
        "If no card meets the wave: no marker, a new wave, or the closest number in any suit"
    )
    win: Literal["majority", "most"] = key("Whether more markers are enough at the end. A majority always wins")
    waves: tuple[str, ...] = key(
        "The wave deck",
        default=tuple(map(str, WAVES)), size=(1, MOST_WAVES), noun="waves",
        like='["highest hearts", "lowest sum", "7s win"]', upsets=[],
    )  # fmt: skip
    markers: dict[str, int] = key(
        "What a wave card gives, however it was changed", default={}, span=(1, 20), like='{ "7s win" = 2 }', upsets=[]
    )
    tie_break: tuple[Literal["first", "trailing", "fewer_cards"], ...] = key(
        "In order: the first player, fewer markers, fewer cards laid on this wave", default=(), size=(0, 10), upsets=[]
    )
    max_plays: int | None = key("Cards to lay until the table is cleared", default=None, span=(1, 100), upsets=[])
    wrap: bool = key(
        "Whether, of two cards that meet the wave, the worst number beats the best. Not sums", default=False, upsets=[]
    )
    keep_hand: bool = key("Whether unplayed cards stay, and players draw up", default=False, upsets=[])
    loser_draws: int = key("More cards for the last round's loser", default=0, span=(0, 30), upsets=[])
    modifier: tuple[Modifier, ...] = key("Modifiers of your own", default=(), size=(0, MOST_OWN), upsets=[])

    def __post_init__(self) -> None:
        """The pile is shuffled, so its order must not tell two rule sets apart. 1 marker takes back a parent's."""
        order = {name: at for at, name in enumerate(WAVE_NAMES)}
        markers = {plain(name): n for name, n in self.markers.items()}
        vars(self).update(
            waves=tuple(sorted(map(plain, self.waves), key=lambda name: order.get(name, -1))),
            markers={name: n for name, n in markers.items() if n != 1 or name not in WAVE_NAMES},
        )

    @property
    def seats(self) -> int:
        return 2

    @property
    def wide(self) -> bool:
        return self.modifiers == "wide"

    @cached_property
    def kinds(self) -> dict[str, Modifier]:
        """Every kind of modifier by its name, also those with no copies."""
        built_in = (Modifier(name=name, copies=self.modifier_cards[name], does=(name,)) for name in MODIFIERS)
        return {kind.name: kind for kind in (*built_in, *self.modifier)}

    @cached_property
    def plain_names(self) -> dict[str, str]:
        return {plain(name): name for name in self.kinds}

    @property
    def in_deck(self) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind.copies]

    @cached_property
    def deck(self) -> tuple[str, ...]:
        return (*FACES, *(name for name, kind in self.kinds.items() for _ in range(kind.copies)))

    @cached_property
    def wave_deck(self) -> tuple[Wave, ...]:
        return tuple(WAVE_NAMES[name] for name in self.waves)

    def prize(self, card: Wave) -> int:
        """The markers that a wave card gives."""
        return self.markers.get(str(card), 1)

    @property
    def top_prize(self) -> int:
        return max(self.markers.values(), default=1)

    def plays_left(self, held: int, played: int) -> int:
        return held if self.max_plays is None else min(held, self.max_plays - played)

    @property
    def majority(self) -> int:
        return self.rounds // 2 + 1

    @property
    def cards_needed(self) -> int:
        """For the largest deals that could happen."""
        if not self.reshuffle:
            return 2 * self.hand_size * self.rounds + self.loser_draws * (self.rounds - 1)
        # A loser who then wins with one card keeps the rest of the larger hand.
        kept = max(self.loser_draws - 1, 0) if self.keep_hand and self.rounds > 2 else 0
        return 2 * self.hand_size + self.loser_draws * (self.rounds > 1) + kept

    def check(self) -> None:
        for kind in self.modifier_cards:
            if kind not in MODIFIERS:
                own = any(kind == other.name for other in self.modifier)
                hint = ' Set its "copies" under [[modifier]].' if own else _hint(kind, MODIFIERS)
                reason = f'"modifier_cards" has {quoted(kind)}, which is not a {"built-in " * own}modifier.{hint}'
                raise WrongKey("modifier_cards", reason)
        for name in self.waves:
            if name not in WAVE_NAMES:
                raise WrongKey("waves", f'"waves" has {quoted(name)}, which is not a wave.{_hint(name, WAVE_NAMES)}')
        for name in self.markers:
            if name not in self.waves:
                hint = ' Add it to "waves", or give it 1 marker.' if name in WAVE_NAMES else _hint(name, self.waves)
                raise WrongKey("markers", f'"markers" has {quoted(name)}, which is not among the waves.{hint}')
        for card in self.modifier:
            if fault := card.fault(other.name for other in self.modifier if other is not card):
                raise WrongKey("modifier", fault)
        if self.cards_needed > len(self.deck):
            sizes = [n for n in range(1, self.hand_size) if replace(self, hand_size=n).cards_needed <= len(self.deck)]
            fix = f'Lower "hand_size" to {sizes[-1]}' if sizes else 'Lower "loser_draws"'
            fix += ', set "reshuffle" to true' * (replace(self, reshuffle=True).cards_needed <= len(self.deck))
            extra = f' and "loser_draws" of {self.loser_draws}' if self.loser_draws else ""
            raise WrongKey(
                "hand_size",
                f'With a "hand_size" of {self.hand_size}{extra} the deals need {self.cards_needed} cards, but the deck '
                f'has {len(self.deck)}. {fix}, or add to "modifier_cards".',
            )


def _hint(word: str, known: Iterable[str]) -> str:
    names = list(dict.fromkeys(known))
    return did_you_mean(word, names) or f" Use {listed(names, 'or')}."
