"""How a game can be beaten: by seen cards, exactly, and by shared cards, from a sample."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from house.analysis.protection import leaks as wording
from house.analysis.protection.seen import SeenLike, read_sees, seen_in_words, that_matter
from house.analysis.protection.sharing import MAX_DEALS, Sharing, sample_sharing, seconds_to_sample
from house.analysis.protection.side_leaks import SideBetLeak, seconds_for_side_leaks, side_leaks
from house.analysis.results import Analysis, fraction_text
from house.analysis.side_bets import analyze_side_bet
from house.analysis.simulation import Simulator
from house.analysis.solver.interface import TooLargeError
from house.analysis.solver.plan import Plan, Seen, in_order
from house.analysis.solver.running import (
    require_memory,
    seconds_to_solve,
    solve_game,
    solve_return,
)
from house.analysis.solver.work import Progress, Runner, Work
from house.arguments import whole_number
from house.cards import RANKS
from house.game.files.loading import DEFAULT_PRESET, GameLike, load_game
from house.game.files.writing import rules_hash
from house.game.model import Game
from house.game.round import MAX_SEATS
from house.game.words import listing
from house.game.words.dealing import AGAINST_LATE_SIDE_BETS, AGAINST_SHARING, order_of_dealing
from house.storage.cache import cached, is_cached

ALL_TABLES = range(2, MAX_SEATS + 1)

_SIDE_BETS = "side bets"


@dataclass(frozen=True)
class Leak:
    """The main game for a player who always sees some cards, and plays best. It is exact."""

    sees: frozenset[Seen]
    """The cards, besides any that the game shows."""
    expected_return: Fraction
    """The player's edge, per ante."""
    gain: Fraction
    """What seeing them adds to the return."""
    break_even: Fraction | None
    """The share of rounds in which seeing them makes the game fair; None if all would not."""
    procedure: str
    """What keeps them from being seen."""
    name: str
    """The cards in words."""


@dataclass(frozen=True, repr=False)
class Protection:
    """A game's leaks. `sharing` is sampled, and all else is exact."""

    analysis: Analysis
    """The game with nothing seen."""
    leaks: tuple[Leak, ...]
    """What each set of seen cards is worth."""
    sharing: tuple[Sharing, ...]
    """What sharing cards is worth, for each number of seats."""
    sharing_note: str
    """Why sharing has no figure for some of the seats that were asked for; else empty."""
    side_bets: tuple[SideBetLeak, ...]
    """What a seen card is worth to each side bet."""
    seed: int
    """The seed of the sampled deals."""
    leaks_note: str = ""
    """Any single cards that are left out, because they are too much to count."""
    side_bets_note: str = ""
    """The same for the side bets."""
    sharing_procedure = AGAINST_SHARING

    def __repr__(self) -> str:
        return f"<Protection of {self.game.name}: {len(self.leaks)} leaks>"

    @property
    def game(self) -> Game:
        """The game that was studied."""
        return self.analysis.game

    @property
    def procedure(self) -> list[str]:
        """The order of dealing that closes every leak."""
        return order_of_dealing(self.game)

    def to_dict(self) -> dict[str, Any]:
        """As `--json` prints it."""
        return {
            "name": self.game.name,
            "rules_hash": rules_hash(self.game),
            "expected_return": fraction_text(self.analysis.expected_return),
            "house_edge": self.analysis.house_edge,
            "leaks": list(map(_leak, self.leaks)),
            "leaks_note": self.leaks_note,
            "sharing": [{"method": "sampled"} | asdict(one) for one in self.sharing],
            "sharing_note": self.sharing_note,
            "sharing_procedure": self.sharing_procedure,
            "seed": str(self.seed),
            "side_bets": list(map(_side_leak, self.side_bets)),
            "side_bets_note": self.side_bets_note,
            "procedure": self.procedure,
            "warnings": self.analysis.warnings,
        }


def _leak(leak: Leak) -> dict[str, Any]:
    return {
        "method": "exact",
        "sees": ",".join(in_order(leak.sees)),
        "name": leak.name,
        "expected_return": fraction_text(leak.expected_return),
        "player_edge": float(leak.expected_return),
        "gain": fraction_text(leak.gain),
        "break_even": None if leak.break_even is None else fraction_text(leak.break_even),
        "procedure": leak.procedure,
    }


def _side_leak(leak: SideBetLeak) -> dict[str, Any]:
    return {
        "method": "exact",
        "name": leak.name,
        "sees": str(leak.sees),
        "returns": dict(zip(RANKS, map(fraction_text, leak.returns), strict=True)),
        "returns_by_colour": {
            str(colour): dict(zip(RANKS, map(fraction_text, returns), strict=True))
            for colour, returns in leak.by_colour.items()
        },
        "ranks": leak.ranks,
        **{key: fraction_text(getattr(leak, key)) for key in ("bet_rate", "gain", "edge")},
        "procedure": AGAINST_LATE_SIDE_BETS,
    }


def protect(
    game: GameLike = DEFAULT_PRESET,
    *,
    leaks: Iterable[SeenLike] | None = None,
    seats: Iterable[int] = ALL_TABLES,
    deals: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
    cluster: Runner | None = None,
) -> Protection:
    """Find what seen cards and shared cards are worth to a player, and what closes each leak.

    `leaks` lists the cards seen, such as `["dealer", "dealer,dealer", "dealer,river"]`; by default
    each single one that the game hides. Sharing is sampled for each number of `seats`, on `deals`
    deals or else on enough to be within 0.05 points 19 times in 20 (0.13 where deals are slow to
    value). Each finished part is cached, so a stopped run goes on from there.
    """
    work = Work.of(threads, cache, progress, cluster)
    return _Study(load_game(game), leaks, seats, deals, seed, work).run()


def estimate(
    game: GameLike = DEFAULT_PRESET,
    *,
    leaks: Iterable[SeenLike] | None = None,
    seats: Iterable[int] = ALL_TABLES,
    deals: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    cache: bool = True,
) -> float:
    """Roughly how many seconds `protect` would take here; 0 if all of it is cached."""
    study = _Study(load_game(game), leaks, seats, deals, seed, Work.of(threads, cache))
    return sum(step.seconds for step in study.steps.values())


def cached_protection(game: GameLike) -> Protection | None:
    """The result of an earlier `protect` with its defaults, if that needs no new work."""
    return None if estimate(game) else protect(game)


class _Step(NamedTuple):
    seconds: float
    run: Callable[[Work], Any]


class _Study:
    """The separate computations behind one result, each with the time that it still needs."""

    def __init__(
        self,
        game: Game,
        leaks: Iterable[SeenLike] | None,
        seats: Iterable[int],
        deals: int | None,
        seed: int,
        work: Work,
    ) -> None:
        self.game, self.work = game, work
        self._solved: Simulator | None = None
        self.seed = whole_number(seed, 0, 2**64 - 1, "the seed")
        self.deals = None if deals is None else whole_number(deals, 100, MAX_DEALS, "deals")
        self.seats = sorted({whole_number(n, 2, MAX_SEATS, "seats") for n in seats})
        self.steps: dict[object, _Step] = {}
        self.leaks: list[frozenset[Seen]] = []
        self.leak_notes: list[str] = []
        self.sharing_notes: list[str] = []

        seconds = seconds_to_solve(game, frozenset(), work)
        self.steps[frozenset()] = _Step(seconds, partial(solve_game, game, frozenset()))
        if leaks is None:
            self._add_single_leaks()
        else:
            for typed in [leaks] if isinstance(leaks, str) else leaks:
                self._add_leak(read_sees(game, typed))
        seconds = seconds_for_side_leaks(game, work) / work.threads
        self.steps[_SIDE_BETS] = _Step(seconds, partial(side_leaks, game))
        if game.decision_streets:
            self._add_sharing()
        else:
            self.sharing_notes.append("The player decides nothing, so shared cards are of no use.")

    def run(self) -> Protection:
        for name, step in self.steps.items():
            if isinstance(name, frozenset) and step.seconds:
                require_memory(Plan(self.game, sees=name), self.work)
        total, done, results = sum(step.seconds for step in self.steps.values()) or 1, 0.0, {}
        for name, (seconds, run) in self.steps.items():
            try:
                results[name] = run(self.work.part(done / total, (done + seconds) / total))
            except TooLargeError as error:
                if not isinstance(name, int):
                    raise
                self.sharing_notes.append(f"Sharing was not counted, since {error}.")
                break
            done += seconds
        self._solved = None  # it is large, and this object waits for the garbage collector
        work = self.work.part(1, 1)
        sides = tuple(analyze_side_bet(bet, self.game, work) for bet in self.game.side_bets)
        base = replace(results[frozenset()], side_bets=sides)
        side_bets, side_notes = results[_SIDE_BETS]
        returns = results | {frozenset(): base.expected_return}
        work.progress(1)
        return Protection(
            analysis=base,
            leaks=tuple(
                self._leak(sees, base, returns[that_matter(self.game, sees)]) for sees in self.leaks
            ),
            sharing=tuple(
                Sharing(seats, deals, gain, error, float(base.expected_return) + gain)
                for seats in self.seats
                if seats in results
                for deals, gain, error in [results[seats]]
            ),
            sharing_note=" ".join(self.sharing_notes),
            side_bets=side_bets,
            seed=self.seed,
            leaks_note=" ".join(self.leak_notes),
            side_bets_note=" ".join(side_notes),
        )

    def _add_leak(self, sees: frozenset[Seen]) -> None:
        if not sees or sees in self.leaks:
            return
        if cards := that_matter(self.game, sees):
            seconds = seconds_to_solve(self.game, cards, self.work, counts=False)
            self.steps[cards] = _Step(seconds, partial(solve_return, self.game, cards))
        self.leaks.append(sees)

    def _add_single_leaks(self) -> None:
        """Nobody asked for these by name, so one that is too large does not stop the rest."""
        for sees in wording.single_leaks(self.game):
            try:
                self._add_leak(sees)
            except TooLargeError:
                card = seen_in_words(self.game, sees)
                self.leak_notes.append(f"What {card} is worth would take too long to count.")

    def _add_sharing(self) -> None:
        plan, too_slow = Plan(self.game), []
        for seats in self.seats:
            try:
                seconds = seconds_to_sample(plan, seats, self.deals) / self.work.threads
            except TooLargeError:
                too_slow.append(str(seats))
                continue
            key = ["sharing by many holdings", plan.key, seats, self.deals, self.seed]
            if self.work.cache and is_cached(key):
                seconds = 0
            self.steps[seats] = _Step(seconds, partial(self._share, key, plan, seats))
        if too_slow:
            tables = listing(too_slow, "or")
            self.sharing_notes.append(f"Sharing among {tables} seats would take too long to count.")

    def _share(self, key: object, plan: Plan, seats: int, work: Work) -> tuple[int, float, float]:
        sample = partial(sample_sharing, plan, self._simulator, seats, self.deals, self.seed, work)
        return cached(key, sample, use=work.cache)

    def _simulator(self, work: Work) -> Simulator:
        self._solved = self._solved or Simulator(self.game, work)
        return self._solved

    def _leak(self, sees: frozenset[Seen], base: Analysis, seen: Fraction) -> Leak:
        edge, gain = -base.expected_return, seen - base.expected_return
        if edge <= 0:
            even: Fraction | None = Fraction(0)
        else:
            even = edge / gain if gain >= edge else None
        closing, name = wording.closing(self.game, sees), wording.leak_name(self.game, sees)
        return Leak(sees, seen, gain, even, closing, name)
