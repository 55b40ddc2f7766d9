"""Settles a table's journal again, and sets what each wager returned against its exact return."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from house.errors import InputError
from house.floor.exact import ExactReturns, Return, exact_returns
from house.floor.records import Books, MeterAmounts, MeterChange, Record, each_seat, settled_event
from house.game import Game, rules_hash
from house.game.settlement import WagerResult
from house.storage.journal import Journal

CONFIDENCE = 0.95
MAIN_GAME = "Main game"
_DEVIATIONS = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_BEYOND_LUCK = 1e-6
_FEWEST_ROUNDS = 30


class WrongRound(NamedTuple):
    round: int
    problem: str


@dataclass
class Tally:
    """One wager over many rounds. The main game's stake is counted as its ante."""

    name: str
    exact: Return
    rounds: int = 0
    staked: Fraction = Fraction(0)
    net: Fraction = Fraction(0)
    _stakes: Counter[Fraction | int] = field(default_factory=Counter)

    def add(self, stake: Fraction | int, net: Fraction) -> None:
        """Seats in one round share cards, so add them as one stake: that never narrows the band."""
        self.rounds += 1
        self.staked += stake
        self.net += net
        self._stakes[stake] += 1

    @property
    def actual_return(self) -> Fraction:
        return self.net / self.staked

    @property
    def band(self) -> tuple[float, float]:
        """Where the actual return should lie for stakes like these, by the normal approximation."""
        spread = math.sqrt(sum(count * stake**2 for stake, count in self._stakes.items()))
        margin = _DEVIATIONS * self.exact.standard_deviation * spread / float(self.staked)
        return float(self.exact.mean) - margin, float(self.exact.mean) + margin

    @property
    def within_band(self) -> bool:
        """False only when the return is outside the band, and there are rounds enough to say so."""
        return self.band[0] <= self.actual_return <= self.band[1] or self.too_few_rounds

    @property
    def too_few_rounds(self) -> bool:
        """Whether the band cannot be trusted yet, wherever the return lies.

        Rare large pays need more rounds: 25 times the square of the wager's skewness (Cochran's
        rule). Until then any result is put down to luck, unless Chernoff's bound gives it under
        one chance in a million.
        """
        if not self.exact.distribution or not self.exact.standard_deviation:
            return self.rounds < _FEWEST_ROUNDS
        gaps = np.array([float(net - self.exact.mean) for net in self.exact.distribution])
        chances = np.array(list(self.exact.distribution.values()), dtype=float)
        chances /= chances.sum()
        skewness = chances @ gaps**3 / self.exact.standard_deviation**3
        if self.rounds >= max(_FEWEST_ROUNDS, 25 * skewness**2):
            return False
        excess = float(self.net - self.exact.mean * self.staked)
        tilts = np.geomspace(1e-9, 30, 200) * np.sign(excess) / float(max(self._stakes))
        log_bounds = -tilts * excess
        for stake, count in self._stakes.items():
            exponents = np.outer(tilts, gaps * float(stake)) + np.log(chances)
            log_bounds += count * np.logaddexp.reduce(exponents, axis=1)
        return bool(log_bounds.min() > math.log(_BEYOND_LUCK))

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "rounds": self.rounds,
            "staked": str(self.staked),
            "net": str(self.net),
            "actual_return": _ratio(self.actual_return),
            "expected_return": _ratio(self.exact.mean),
            "band": list(self.band),
            "within_band": self.within_band,
            "too_few_rounds": self.too_few_rounds,
        }


class GameAudit:
    """A game that is too large to count has no tallies, and `uncounted` says why."""

    def __init__(self, game: Game, solve: Callable[[Game], ExactReturns]) -> None:
        self.game, self.uncounted = game, ""
        self.main: Tally | None = None
        self.side_bets: dict[str, Tally] = {}
        try:
            exact = solve(game)
        except InputError as error:
            self.uncounted = str(error)
        else:
            self.main = Tally(MAIN_GAME, exact.main)
            self.side_bets = {name: Tally(name, one) for name, one in exact.side_bets.items()}

    @property
    def tallies(self) -> list[Tally]:
        """Of the wagers that were played."""
        return [tally for tally in (self.main, *self.side_bets.values()) if tally and tally.rounds]


@dataclass
class Audit:
    rounds: int = 0
    abandoned: int = 0
    unfinished: int = 0
    credits: Fraction = Fraction(0)
    mismatches: list[WrongRound] = field(default_factory=list)
    games: dict[str, GameAudit] = field(default_factory=dict)  # by the hash of their rules
    meters: dict[str, MeterAmounts] = field(default_factory=dict)  # by their game's name
    meter_changes: list[MeterChange] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {
            "rounds": self.rounds,
            "abandoned": self.abandoned,
            "unfinished": self.unfinished,
            "credits": str(self.credits),
            "mismatches": [mismatch._asdict() for mismatch in self.mismatches],
            "confidence": CONFIDENCE,
            "meters": [
                {"game": game, "side_bet": bet, "name": name, "amount": str(amount)}
                for game, meters in self.meters.items()
                for (bet, name), amount in meters.items()
            ],
            "meter_changes": [
                one._asdict()
                | {
                    "before": None if one.before is None else str(one.before),
                    "amount": str(one.amount),
                }
                for one in self.meter_changes
            ],
            "games": [
                {
                    "name": one.game.name,
                    "rules_hash": key,
                    "wagers": [tally.to_dict() for tally in one.tallies],
                    "uncounted": one.uncounted or None,
                }
                for key, one in self.games.items()
            ],
        }


def audit(journal: Journal, solve: Callable[[Game], ExactReturns] = exact_returns) -> Audit:
    journal.verify()
    books, found = Books(journal.path), Audit()
    game, key = None, ""
    for entry in journal.entries():
        if record := books.enter(entry):
            if record.game is not game:
                game, key = record.game, rules_hash(record.game)
            if key not in found.games:
                found.games[key] = GameAudit(record.game, solve)
            found.rounds += 1
            found.abandoned += record.abandoned
            if problem := _settle_again(record, found.games[key]):
                found.mismatches.append(WrongRound(record.number, problem))
    found.unfinished, found.credits = int(books.unfinished is not None), books.credits
    found.meters, found.meter_changes = books.meters, books.meter_changes
    return found


def _settle_again(record: Record, totals: GameAudit) -> str | None:
    """Count a round as its cards settle it, and say how the journal differs, if it does."""
    try:
        played = record.replay()
    except InputError as error:
        return f"it cannot be replayed: {error}"
    if not played.is_over:
        return "it was settled before its last choice"
    people = [pair for pair in zip(record.seats, played.results, strict=True) if pair[0].person]
    if totals.main:
        totals.main.add(sum(one.bet.ante for one, _ in people), _net(r.wagers for _, r in people))
    for name, tally in totals.side_bets.items():
        if stake := sum(one.bet.side_bets.get(name, 0) for one, _ in people):
            own = ([w for w in r.side_bets if w.wager == name and w.stake] for _, r in people)
            tally.add(stake, _net(own))

    recorded, right = record.settled or {}, settled_event(record, played)
    parts = zip(record.seats, each_seat(recorded), each_seat(right), strict=True)
    for one, found, due in parts:
        for key in ("wagers", "credits", "meters"):
            if _meaning(key, found.get(key)) != _meaning(key, due.get(key)):
                has_seat = len(record.sitters) > 1 and key != "meters"
                seat = f" at seat {one.seat + 1}" if has_seat else ""
                return (
                    f"the journal has {key} {_brief(found.get(key))}{seat};"
                    f" the cards give {_brief(due.get(key))}"
                )
    return None


def _meaning(key: str, written: Any) -> object:
    """Amounts as numbers, and wagers and meters in any order. What cannot be read stays so."""
    try:
        if key == "wagers":
            return sorted((w["wager"], Fraction(w["stake"]), Fraction(w["net"])) for w in written)
        if key == "meters":
            return sorted((bet, name, Fraction(amount)) for bet, name, amount in written)
        return Fraction(written)
    except (ValueError, TypeError, KeyError, ArithmeticError):
        return written


def _net(seats: Iterable[Iterable[WagerResult]]) -> Fraction:
    return sum((wager.net for wagers in seats for wager in wagers), Fraction(0))


def _brief(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_brief_entry, value))
    return str(value)


def _brief_entry(entry: object) -> str:
    if isinstance(entry, dict):
        return f"{entry.get('wager')} {entry.get('stake')} netting {entry.get('net')}"
    return " ".join(map(str, entry)) if isinstance(entry, list) else str(entry)


def _ratio(value: Fraction) -> str:
    return f"{value.numerator}/{value.denominator}"
