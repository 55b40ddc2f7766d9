"""Settles a table's journal again, and sets what each wager returned against its exact return."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import NormalDist
from typing import Any, NamedTuple

from house.errors import InputError
from house.floor.exact import ExactReturns, Return, exact_returns
from house.floor.records import Books, Record, settled_event
from house.game import Game, rules_hash
from house.storage.journal import Journal

CONFIDENCE = 0.95
MAIN_GAME = "Main game"
_DEVIATIONS = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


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
    _squared_stakes: Fraction = Fraction(0)

    def add(self, stake: Fraction | int, net: Fraction) -> None:
        self.rounds += 1
        self.staked += stake
        self.net += net
        self._squared_stakes += stake**2

    @property
    def actual_return(self) -> Fraction:
        return self.net / self.staked

    @property
    def band(self) -> tuple[float, float]:
        """Where the actual return should lie for stakes like these, by the normal approximation."""
        error = self.exact.standard_deviation * math.sqrt(self._squared_stakes) / float(self.staked)
        return float(self.exact.mean) - _DEVIATIONS * error, float(
            self.exact.mean
        ) + _DEVIATIONS * error

    @property
    def within_band(self) -> bool:
        return self.band[0] <= self.actual_return <= self.band[1]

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
        }


class GameAudit:
    def __init__(self, game: Game, exact: ExactReturns) -> None:
        self.game = game
        self.main = Tally(MAIN_GAME, exact.main)
        self.side_bets = {name: Tally(name, one) for name, one in exact.side_bets.items()}

    @property
    def tallies(self) -> list[Tally]:
        """Of the wagers that were played."""
        return [tally for tally in (self.main, *self.side_bets.values()) if tally.rounds]


@dataclass
class Audit:
    rounds: int = 0
    abandoned: int = 0
    unfinished: int = 0
    credits: Fraction = Fraction(0)
    mismatches: list[WrongRound] = field(default_factory=list)
    games: dict[str, GameAudit] = field(default_factory=dict)  # by the hash of their rules

    def to_dict(self) -> dict[str, Any]:
        return {
            "rounds": self.rounds,
            "abandoned": self.abandoned,
            "unfinished": self.unfinished,
            "credits": str(self.credits),
            "mismatches": [mismatch._asdict() for mismatch in self.mismatches],
            "confidence": CONFIDENCE,
            "games": [
                {
                    "name": one.game.name,
                    "rules_hash": key,
                    "wagers": [tally.to_dict() for tally in one.tallies],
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
                found.games[key] = GameAudit(record.game, solve(record.game))
            found.rounds += 1
            found.abandoned += record.abandoned
            if problem := _settle_again(record, found.games[key]):
                found.mismatches.append(WrongRound(record.number, problem))
    found.unfinished, found.credits = int(books.unfinished is not None), books.credits
    return found


def _settle_again(record: Record, totals: GameAudit) -> str | None:
    """Count a round as its cards settle it, and say how the journal differs, if it does."""
    try:
        results = record.replay().results
    except InputError as error:
        return f"it cannot be replayed: {error}"
    if not results:
        return "it was settled before its last choice"
    totals.main.add(record.bet.ante, sum((wager.net for wager in results[0].wagers), Fraction(0)))
    for wager in results[0].side_bets:
        totals.side_bets[wager.wager].add(wager.stake, wager.net)
    for key, right in settled_event(results[0], record.credits_before).items():
        if (recorded := (record.settled or {}).get(key)) != right:
            return f"the journal has {key} {_brief(recorded)}; the cards give {_brief(right)}"
    return None


def _brief(value: object) -> str:
    if isinstance(value, list) and all(isinstance(wager, dict) for wager in value):
        return ", ".join(
            f"{one.get('wager')} {one.get('stake')} netting {one.get('net')}" for one in value
        )
    return str(value)


def _ratio(value: Fraction) -> str:
    return f"{value.numerator}/{value.denominator}"
