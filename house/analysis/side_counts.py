"""How often a side bet sees each thing that it can see. Nothing here knows what it pays."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from math import ceil, lcm
from typing import NamedTuple, Self

from house._core import side as core
from house._core.solve import DealerRule
from house.analysis.side_folds import MOST_SECONDS, BestFolds, UncountableError
from house.analysis.solver.work import Work
from house.cards import FULL_DECK, RANKS, Card, Deck
from house.game.deal import HOLDEM
from house.game.lines import ANY_HAND, Colour, Sighting, card_line, lowest_values
from house.game.model import Game
from house.game.ranking import FIVE_CARD
from house.game.side_bets import SideBet, SideCards, Uses
from house.game.side_kinds import SideKind, side_kind
from house.game.sides import DealerHand
from house.ranges import Range
from house.storage.cache import cached, is_cached

# Processor seconds for all the ranks of a seen card, by whether three-card hands are compared.
_TUNED_SECONDS_A_SEEN_CARD = {False: 3.0, True: 30.0}
_COLOURS = (None, Colour.RED, Colour.BLACK)
_MOST_KEPT = 256


class Row(NamedTuple):
    """A sighting in the core's numbers, and its deals."""

    line: int
    """Its place among the kind's lines, or -1 if no hand is paid."""
    hole: int
    """A bit for each range that the player's cards are in."""
    dealer: int
    colour: int = 0
    suited: int = 0
    pushed: bool = False
    folded: bool = False
    seen_rank: int = 0
    deals: int = 0


class Counting(NamedTuple):
    """All that a side bet's count depends on. Compared hands that no line can pay are not told
    apart: those below `least`, and with `in_ranges`, those whose hole cards are in no range."""

    kind: SideKind
    least: int = 1
    in_ranges: bool = False
    folds: BestFolds | None = None
    """If folded deals are to be told from the others."""
    seen: int = core.SEES_NOTHING
    """The place on the board, or SEES_DEALER, of a card whose ranks are told apart."""
    deck: Deck = FULL_DECK

    @classmethod
    def of(cls, bet: SideBet, game: Game) -> Self:
        """The count by the cards alone, whoever folds."""
        kind = side_kind(game, bet)
        tables = bet.options.values() or [bet.pays]
        lines = [card_line(line) for table in tables for line, _ in table]
        if bet.paid_on.compares:
            least = min(kind.ranking.lowest_value(line.hand or ANY_HAND) for line in lines)
            return cls(kind, least, all(line.hole for line in lines))
        asks_hand = bet.envy or any(line.hand for line in lines)
        if not asks_hand and (kind.asks_colour or kind.asks_suited):
            kind = replace(kind, uses=Uses.ALL_CARDS)  # which is much quicker to count than a V
        return cls(kind)

    def rows(self, work: Work) -> Sequence[Row]:
        """The count, through the caches."""
        if (rows := _counted.get(self)) is None or not work.cache:
            if len(_counted) >= _MOST_KEPT:
                _counted.clear()
            stored = cached(self._key, lambda: self._count(work), use=work.cache)
            rows = _counted[self] = [Row(*row) for row in stored]
        return rows

    @property
    def is_at_hand(self) -> bool:
        """Whether `rows` would answer at once."""
        return self in _counted

    def seconds(self, work: Work) -> float:
        """Roughly the processor time that `rows` needs for a seen card; 0 if it is cached."""
        if work.cache and (self.is_at_hand or is_cached(self._key)):
            return 0
        if self._is_tuned:
            return _TUNED_SECONDS_A_SEEN_CARD[
                self.kind.paid_on.compares and self.kind.hole_cards == 3
            ]
        return self._plain_seconds()

    def sighting(self, row: Row) -> Sighting:
        def held(ranges: Sequence[Range], bits: int) -> frozenset[Range]:
            return frozenset(hands for n, hands in enumerate(ranges) if bits >> n & 1)

        return Sighting(
            None if row.line < 0 else self.kind.lines[row.line],
            held(self.kind.hole_ranges, row.hole),
            held(self.kind.dealer_ranges, row.dealer),
            _COLOURS[row.colour],
            row.suited,
            row.pushed,
        )

    def sightings(self, rows: Iterable[Row]) -> Counter[Sighting]:
        """The deals of some rows, by what the bet sees."""
        counts: Counter[Sighting] = Counter()
        for row in rows:
            counts[self.sighting(row)] += row.deals
        return counts

    def tuned_bet(self) -> core.Bet:
        """The kind as the tuned count takes it."""
        kind = self.kind
        return core.Bet(
            self.deck.for_core(),
            hole_cards=kind.hole_cards,
            board_cards=kind.board_cards,
            uses=core.Uses.__members__[kind.uses.name],
            paid_on=core.PaidOn.__members__[kind.paid_on.name],
            dealer=DealerRule.__members__[kind.dealer.name],
            lines=lowest_values(kind.ranking, kind.lines),
            hole_ranges=_pairs(kind.hole_ranges),
            dealer_ranges=_pairs(kind.dealer_ranges),
        ).paying_from(self.least, self.in_ranges)

    def any_bet(self, folds: core.Folds | None) -> core.AnyBet:
        """The kind as the plain count and the simulator take it."""
        kind, holds = self.kind, "OWN_SIDE"
        if kind.cards.board_alone:
            holds = "NO_SIDE"
        elif kind.cards is SideCards.HOLE_AND_DEALER:
            holds = "BOTH_SIDES"
        plays_all = kind.dealer is DealerHand.ANY
        return core.AnyBet(
            self.deck.for_core(),
            hand_size=kind.ranking.cards,
            hole_cards=kind.hole_cards,
            dealer_cards=kind.dealer_cards,
            board_size=kind.board.size,
            board_cards=kind.board_cards,
            holds=core.Holds.__members__[holds],
            uses=core.Uses.__members__[(kind.uses if kind.plays_a_v else Uses.ALL_CARDS).name],
            paid_on=core.PaidOn.__members__[kind.paid_on.name],
            dealer=None if plays_all else DealerRule.__members__[kind.dealer.name],
            lines=lowest_values(kind.ranking, kind.lines),
            line_of_ranks=_lines_of_few(kind),
            hole_ranges=_pairs(kind.hole_ranges),
            dealer_ranges=_pairs(kind.dealer_ranges),
            asks_colour=kind.asks_colour,
            asks_suited=kind.asks_suited,
            pushes=kind.pushes,
            least=self.least,
            in_ranges=self.in_ranges,
            folds=folds,
        )

    @property
    def _key(self) -> object:
        return ["side bet's rows", repr(self)]

    @property
    def _is_tuned(self) -> bool:
        kind = self.kind
        return (
            kind.cards.with_board
            and kind.board.size == HOLDEM.size
            and kind.board_cards in (HOLDEM.flop, HOLDEM.size)
            and kind.ranking == FIVE_CARD
            and kind.dealer is not DealerHand.ANY
            and len(kind.lines) <= core.TUNED_LINES
            and not (kind.asks_colour or kind.asks_suited or self.folds)
        )

    def _count(self, work: Work) -> list[Row]:
        if not self.kind.pushes:
            return self._count_tuned(work) if self._is_tuned else self._count_plainly(work)
        keys = {key.name: getattr(self.kind, key.name) for key in fields(self.kind)}
        keys["pushes"] = False
        winning = self._replace(kind=type(self.kind)(**keys)).rows(work.part(0, 0.9))
        every = self._replace(kind=SideKind(**keys), least=1, in_ranges=False)
        return _with_pushes(winning, every.rows(work.part(0.9, 1)))

    def _count_tuned(self, work: Work) -> list[Row]:
        bet, where = self.tuned_bet(), core.Where.NOWHERE
        ranks: Sequence[int] = [0]
        if self.seen != core.SEES_NOTHING:
            ranks = self.deck.ranks
            where = core.Where.FLOP if self.seen < HOLDEM.flop else core.Where.AFTER_FLOP
            if self.seen == core.SEES_DEALER:
                where = core.Where.DEALER
        return [
            Row(line, hole, dealer, seen_rank=rank, deals=deals)
            for rank, part in work.split(ranks)
            for line, hole, dealer, deals in core.count(
                bet, seen=where, rank=rank, threads=work.threads, progress=part.progress
            )
        ]

    def _plain_seconds(self) -> float:
        no_folds = core.Folds(self.folds.knowledge(), b"") if self.folds else None
        seconds = self.any_bet(no_folds).seconds_to_count(self.seen)
        if seconds > MOST_SECONDS:
            raise UncountableError(self._too_long(seconds))
        return seconds

    def _count_plainly(self, work: Work) -> list[Row]:
        self._plain_seconds()
        folds = None
        if self.folds:
            folds, work = self.folds.for_core(work.part(0, 0.5)), work.part(0.5, 1)
        return [
            Row(*row) for row in self.any_bet(folds).count(self.seen, work.threads, work.progress)
        ]

    def _too_long(self, seconds: float) -> str:
        kind = self.kind
        extras = {
            "let it stand after a fold": self.folds,
            "leave out colours and suits": kind.asks_colour or kind.asks_suited,
            "name fewer ranges": kind.hole_ranges or kind.dealer_ranges,
            "pay it on the player's own hand": kind.paid_on.compares,
        }
        mend = ", or ".join(mend for mend, applies in extras.items() if applies)
        return (
            f"counting it exactly would take about {ceil(seconds / 60):,} minutes of one core, and "
            f"the limit is {MOST_SECONDS // 60}; {mend or 'let it see fewer cards'}"
        )


_counted: dict[Counting, Sequence[Row]] = {}


def _pairs(ranges: Iterable[Range]) -> list[list[tuple[Card, Card]]]:
    return [sorted(hands.pairs) for hands in ranges]


def _lines_of_few(kind: SideKind) -> list[int]:
    """The line of each two ranks, where the bet sees too few cards for a hand."""
    if kind.cards_seen >= kind.ranking.cards:
        return []
    ranks = range(len(RANKS))
    return [
        kind.lines.index(kind.line_of_few((Card(4 * a), Card(4 * b + 1))[: kind.cards_seen]))
        for a in ranks
        for b in ranks
    ]


def _with_pushes(winning: Sequence[Row], every: Sequence[Row]) -> list[Row]:
    """The hands that push are all the player's hands, less those that are paid for a win."""
    rows = []
    for rank in sorted({row.seen_rank for row in every}):
        won, made = (
            Counter({row._replace(deals=0): row.deals for row in some if row.seen_rank == rank})
            for some in (winning, every)
        )
        deals = lcm(won.total(), made.total())
        times_won, times_made = deals // won.total(), deals // made.total()
        for row, count in made.items():
            paid = won[row] * times_won
            rows += [
                row._replace(deals=paid),
                row._replace(pushed=True, deals=count * times_made - paid),
            ]
    return [row for row in rows if row.deals]
