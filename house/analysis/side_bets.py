"""Side bets depend only on the cards, so one count prices every paytable, option and meter."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Self

from house._core import side as core
from house.analysis.return_tables import Outcome, ReturnTable, percent, result_of
from house.analysis.solver.work import Work
from house.arguments import whole_number
from house.errors import IllegalError, MalformedError, show, suggest
from house.game.amounts import Share
from house.game.lines import ANY_HAND, Sighting, card_line
from house.game.model import Game
from house.game.round import MAX_SEATS
from house.game.settlement import settle_envy
from house.game.side_bets import Meter, SideBet
from house.game.side_kinds import SideKind, side_kind
from house.storage.cache import cached
from house.text.numbers import parse_money
from house.text.toml import plain_word

CountedRows = Sequence[tuple[int, int, int, int]]
"""Each is a sighting in the core's three numbers, and its deals."""


class Counting(NamedTuple):
    """All that a side bet's count depends on. Compared hands that no line can pay are not told
    apart: those below `least`, and with `in_ranges`, those whose hole cards are in no range."""

    kind: SideKind
    least: int = 1
    in_ranges: bool = False

    @classmethod
    def of(cls, bet: SideBet, game: Game) -> Self:
        if not bet.paid_on.compares:
            return cls(side_kind(game, bet))
        tables = bet.options.values() or [bet.pays]
        lines = [card_line(line) for table in tables for line, _ in table]
        least = min(bet.pays.ranking.lowest_value(line.hand or ANY_HAND) for line in lines)
        return cls(side_kind(game, bet), least, all(line.hole for line in lines))

    def for_core(self) -> core.Bet:
        return self.kind.for_core().paying_from(self.least, self.in_ranges)

    def rows(self, work: Work) -> CountedRows:
        def count() -> CountedRows:
            return core.count(self.for_core(), threads=work.threads, progress=work.progress)

        if (rows := _counted.get(self)) is None or not work.cache:
            if len(_counted) >= _MOST_KEPT:
                _counted.clear()
            rows = _counted[self] = cached(["side bet", repr(self)], count, use=work.cache)
        return rows

    def sightings(self, rows: CountedRows) -> dict[Sighting, int]:
        return {self.kind.sighting(line, hole, dealer): n for line, hole, dealer, n in rows}


_counted: dict[Counting, CountedRows] = {}
_MOST_KEPT = 256


@dataclass(frozen=True)
class MeterAnalysis:
    """A progressive meter in the long run. Amounts are money; rates are for each bet made."""

    name: str
    seed: Fraction
    contribution: Fraction
    mean: Fraction
    break_even: Fraction
    """The amount at which the bet is fair, with the other meters at their means."""
    hit_rate: Fraction
    """How often any share of it is won."""
    reset_rate: Fraction
    """How often all of it is won."""
    drain: Fraction
    """The share of it that a bet wins on average."""


@dataclass(frozen=True)
class SideBetAnalysis(ReturnTable):
    """A side bet's exact figures, for each unit staked by a player alone.

    Meters stand at their means, so `expected_return` is the long-run return. `deals` counts the
    cards that the bet looks at.
    """

    name: str
    bet: SideBet = field(default_factory=SideBet.model_construct, repr=False)
    meters: tuple[MeterAnalysis, ...] = ()
    envy: tuple[Outcome, ...] = ()
    """What one other player's hand pays."""
    options: Mapping[str, "SideBetAnalysis"] = field(default_factory=dict)
    """The bet under each of its options, by name."""

    @property
    def hit_rate(self) -> Fraction:
        """How often it reaches a line of its table."""
        return self._rate(
            row.count for row in self.outcomes if row.line is not None or row.net >= 0
        )

    @cached_property
    def chances(self) -> tuple[Fraction, ...]:
        """How often each line of its table is paid."""
        paid = {row.line: row.probability for row in self.outcomes}
        return tuple(paid.get(place, Fraction(0)) for place in range(len(self.bet.pays.lines)))

    @property
    def return_at_seed(self) -> Fraction:
        """The expected return with every meter at its seed."""
        return self.return_at(self.bet.seeds)

    @property
    def envy_return(self) -> Fraction:
        """What each other player with the bet adds to the return."""
        return sum((row.share for row in self.envy), Fraction(0))

    def return_at(self, amounts: Mapping[str, int | Fraction]) -> Fraction:
        """The expected return with the named meters at these amounts, and others at their means."""
        meters = {meter.name: meter for meter in self.meters}
        for name in amounts.keys() - meters:
            mend = suggest(name, meters) if meters else "it has none"
            raise IllegalError(f"{self.name} has no meter {show(name)}; {mend}")
        extra = sum((at - meters[name].mean) * meters[name].drain for name, at in amounts.items())
        return self.expected_return + Fraction(extra) / (self.bet.stake or 1)

    def return_with(self, players: int) -> Fraction:
        """The long-run return, envy included, when so many players all make the bet."""
        others = whole_number(players, 1, MAX_SEATS, "players") - 1
        return self.expected_return + others * self.envy_return

    @property
    def warnings(self) -> list[str]:
        """What the count shows to be wrong with the bet, or with any of its options."""
        tables = {f"{self.name}, option {name}": one for name, one in self.options.items()}
        return [
            f"{name}: {fault}"
            for name, one in (tables or {self.name: self}).items()
            for fault in one._faults()
        ]

    def _faults(self) -> Iterator[str]:
        faults = ["pays on every hand"] if self.hit_rate == 1 else []
        seats = next((n for n in range(1, MAX_SEATS + 1) if self.return_with(n) > 0), None)
        if seats:
            when = f" when {seats} or more make it" if seats > 1 else ""
            gain = percent(self.return_with(seats))
            faults.append(f"favours the player{when}, by {gain} of its stake")
        if faults:
            yield f"this bet {' and '.join(faults)}"
        shadowed = self.bet.pays.shadowed()  # the game itself warns of these
        for place, (line, _) in enumerate(self.bet.pays):
            if not self.chances[place] and place not in shadowed:
                yield f"no deal is ever paid by the line for {line}; remove it"


def analyze_side_bet(side_bet: SideBet, game: Game, work: Work | None = None) -> SideBetAnalysis:
    """Price one of a game's side bets. Only the first bet of a kind waits for its count."""
    counting = Counting.of(side_bet, game)
    counts = counting.sightings(counting.rows(work or Work.of(None)))
    options = {
        name: _price(side_bet.model_copy(update={"pays": table, "in_play": name}), counts)
        for name, table in side_bet.options.items()
    }
    return replace(_price(side_bet, counts), options=options)


def is_counted(side_bet: SideBet, game: Game) -> bool:
    """Whether `analyze_side_bet` would answer at once."""
    return Counting.of(side_bet, game) in _counted


def read_amounts(game: Game, typed: Iterable[str]) -> dict[str, dict[str, Fraction]]:
    """Meters' amounts for each side bet that has them, from texts such as "Jackpot=$150,000"."""
    amounts: dict[str, dict[str, Fraction]] = {}
    meters = [(bet.name, name) for bet in game.side_bets for name in bet.seeds]
    for text in typed:
        wanted, equals, amount = text.rpartition("=")
        if not equals:
            raise MalformedError(f"{show(text)} needs a meter and its amount, as in Jackpot=150000")
        found = [(bet, name) for bet, name in meters if plain_word(name) == plain_word(wanted)]
        if not found:
            mend = suggest(wanted, [name for _, name in meters]) if meters else "it has none"
            raise IllegalError(f"{game.name} has no meter {show(wanted)}; {mend}")
        for bet, name in found:
            if name in amounts.setdefault(bet, {}):
                raise IllegalError(f"the meter {name} is given an amount twice; keep one")
            amounts[bet][name] = parse_money(amount)
    return amounts


def paying_place(bet: SideBet, sighting: Sighting) -> int | None:
    """The place in the bet's table of the line that pays, if one does."""
    paid = bet.pays.paying(sighting)
    return None if paid is None else bet.pays.lines.index(paid)


def _price(bet: SideBet, counts: Mapping[Sighting, int]) -> SideBetAnalysis:
    deals = sum(counts.values())
    paid: Counter[int | None] = Counter()
    envied: Counter[object] = Counter()
    for sighting, count in counts.items():
        paid[paying_place(bet, sighting)] += count
        if envy := settle_envy(bet, sighting):
            envied[envy.line] += count

    def outcome(hand: object, count: int, net: Fraction, place: int | None) -> Outcome:
        return Outcome(
            bet.name, result_of(net), str(hand), count, net, Fraction(count, deals), line=place
        )

    chances = [Fraction(paid[place], deals) for place in range(len(bet.pays.lines))]
    meters = [_meter(bet, meter, chances) for meter in bet.meters]
    means = {meter.name: meter.mean for meter in meters}
    rows = [
        outcome(line, paid[place], bet.net(pay, means), place)
        for place, (line, pay) in enumerate(bet.pays)
    ] + [outcome("any other hand", paid[None], Fraction(-1), None)]
    lost = -sum(row.share for row in rows) * (stake := bet.stake or 1)
    return SideBetAnalysis(
        deals,
        tuple(row for row in rows if row.count),
        bet.name,
        bet,
        meters=tuple(replace(one, break_even=one.mean + lost / one.drain) for one in meters),
        envy=tuple(
            outcome(line, envied[line], pay.amount / stake, place)
            for place, (line, pay) in enumerate(bet.envy or ())
            if envied[line]
        ),
    )


def _meter(bet: SideBet, meter: Meter, chances: Sequence[Fraction]) -> MeterAnalysis:
    """At its mean, a meter pays out just what contributions and new seeds put in."""
    hit = reset = drain = Fraction(0)
    for (_, pay), chance in zip(bet.pays, chances, strict=True):
        if isinstance(pay, Share) and pay.meter == meter.name:
            hit += chance
            reset += chance * (pay.share == 1)
            drain += chance * pay.share
    if not drain:
        raise IllegalError(
            f"{bet.name}: no deal ever wins the meter {show(meter.name)}, so it would grow for "
            "ever; pay it on a line that can be made"
        )
    mean = (meter.contribution * (bet.stake or 1) + meter.seed * reset) / drain
    return MeterAnalysis(meter.name, meter.seed, meter.contribution, mean, mean, hit, reset, drain)
