"""A side bet's figures. One count of its cards prices every paytable, option and meter."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from house.analysis.return_tables import Outcome, ReturnTable, percent, result_of
from house.analysis.side_counts import Counting as Counting
from house.analysis.side_folds import BestFolds, UncountableError
from house.analysis.solver.plan import Seen
from house.analysis.solver.work import Work
from house.arguments import whole_number
from house.errors import IllegalError, MalformedError, show, suggest
from house.game.amounts import LOSE, Share
from house.game.lines import Sighting
from house.game.model import Game
from house.game.round import MAX_SEATS
from house.game.settlement import settle_envy, settle_side_bet
from house.game.side_bets import Meter, OnFold, SideBet
from house.text.numbers import parse_money
from house.text.toml import plain_word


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
    fold_cost: Fraction = Fraction(0)
    """What the hands that best play folds would have been paid, if a fold loses the bet."""
    strategy_held: bool = False
    """True if the folds are those of the main game as it was before a pay was changed."""
    played: Game | None = field(default=None, repr=False, compare=False)
    """The game whose best play gave the folds; None if a fold does not lose the bet."""

    @property
    def hit_rate(self) -> Fraction:
        """How often a line of its table pays or pushes. A losing line or a fold is no hit."""
        return self._rate(row.count for row in self.outcomes if row.net != LOSE)

    @property
    def returned_rate(self) -> Fraction:
        """How often a hand reaches a line, does not win, and gets its stake back."""
        return self._rate(row.count for row in self.outcomes if row.line is None and not row.net)

    @cached_property
    def chances(self) -> tuple[Fraction, ...]:
        """How often each line of its table settles it. A folded or returned stake is in none."""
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


def analyze_side_bet(
    side_bet: SideBet,
    game: Game,
    work: Work | None = None,
    *,
    sees: Iterable[Seen] = (),
    played: Game | None = None,
) -> SideBetAnalysis:
    """Price one of a game's side bets. Only the first bet of a kind waits for its count.

    If a fold loses it, the player `sees` these cards, and plays best for the game `played`, which
    by default is the same game.
    """
    counting = with_folds(side_bet, game, sees, played)
    try:
        rows = counting.rows(work or Work.of(None))
    except UncountableError as error:
        raise UncountableError(f"{side_bet.name}: {error}") from None
    counts = counting.sightings(row for row in rows if not row.folded)
    folded = counting.sightings(row for row in rows if row.folded)
    held = bool(counting.folds and played) and counting.folds != BestFolds(game, sees)

    def price(bet: SideBet) -> SideBetAnalysis:
        folds_of = counting.folds.game if counting.folds else None
        return replace(_price(bet, counts, folded), strategy_held=held, played=folds_of)

    options = {
        name: price(side_bet.model_copy(update={"pays": table, "in_play": name}))
        for name, table in side_bet.options.items()
    }
    return replace(price(side_bet), options=options)


def reprice_side_bet(
    side_bet: SideBet,
    game: Game,
    solved: Game,
    solved_bets: Iterable[SideBetAnalysis],
    *,
    sees: Iterable[Seen] = (),
) -> SideBetAnalysis:
    """A side bet of `game`, for a player who still plays as in an analysis of `solved`."""
    played = next((one.played for one in solved_bets if one.played), solved)
    return analyze_side_bet(side_bet, game, sees=sees, played=played)


def with_folds(
    side_bet: SideBet, game: Game, sees: Iterable[Seen] = (), played: Game | None = None
) -> Counting:
    """A bet's count, with the folds that lose it."""
    counting = Counting.of(side_bet, game)
    if side_bet.on_fold is OnFold.STAND:
        return counting
    return counting._replace(folds=BestFolds(played or game, sees))


def is_counted(side_bet: SideBet, game: Game, played: Game | None = None) -> bool:
    """Whether `analyze_side_bet` would answer at once."""
    return with_folds(side_bet, game, played=played).is_at_hand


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


def _price(bet: SideBet, counts: Counter[Sighting], folded: Counter[Sighting]) -> SideBetAnalysis:
    deals = counts.total() + folded.total()
    paid: Counter[int | None] = Counter()
    returned: Counter[int | None] = Counter()
    envied: Counter[object] = Counter()
    for sighting, count in counts.items():
        place = paying_place(bet, sighting)
        if sighting.pushed and place is not None and bet.pays.lines[place].pay != LOSE:
            returned[place] += count
        else:
            paid[place] += count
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
    ]
    rows += [
        outcome(f"{line}, not winning", returned[place], Fraction(0), None)
        for place, (line, _) in enumerate(bet.pays)
    ]
    forgone = {seen: settle_side_bet(bet, seen, means).net - LOSE for seen in folded}
    thrown_away = sum(count for seen, count in folded.items() if forgone[seen])
    rows += [
        outcome("folded, with a paying hand", thrown_away, LOSE, None),
        outcome("any other hand", paid[None] + folded.total() - thrown_away, LOSE, None),
    ]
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
        fold_cost=Fraction(sum(forgone[seen] * count for seen, count in folded.items()), deals),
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
