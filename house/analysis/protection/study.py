"""How a game can be beaten: by seen cards, exactly, and by shared cards, from a sample."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from house.analysis.protection import leaks as wording
from house.analysis.protection.seen import (
    SeenLike,
    in_order,
    read_sees,
    that_matter,
)
from house.analysis.protection.sharing import MAX_DEALS, Sharing, sample_sharing
from house.analysis.protection.side_leaks import (
    SIDE_LEAKS,
    SideBetLeak,
    count_by_rank,
    place_of,
    price_leak,
)
from house.analysis.results import Analysis, fraction_text
from house.analysis.side_bets import Counting, analyze_side_bet
from house.analysis.simulation import Simulator
from house.analysis.solver.plan import Plan, Seen
from house.analysis.solver.running import (
    TooLargeError,
    require_memory,
    seconds_to_solve,
    solve_game,
)
from house.analysis.solver.work import Progress, Runner, Work
from house.arguments import whole_number
from house.cards import RANKS
from house.game.deal import Street
from house.game.files.loading import DEFAULT_PRESET, GameLike, load_game
from house.game.files.writing import rules_hash
from house.game.model import Game
from house.game.round import MAX_SEATS
from house.game.words.dealing import AGAINST_LATE_SIDE_BETS, AGAINST_SHARING, order_of_dealing
from house.storage.cache import cached, is_cached

ALL_TABLES = range(2, MAX_SEATS + 1)

# Processor seconds, roughly: they share out the progress bar, and foretell a long run.
_SECONDS_A_SHARED_DEAL, _USUAL_DEALS = 0.002, 15_000
_SECONDS_A_SEEN_COUNT = {False: 3.0, True: 30.0}  # by whether the bet compares three-card hands


@dataclass(frozen=True)
class Leak:
    """The main game for a player who always sees some cards, and plays best. It is exact."""

    sees: frozenset[Seen]
    expected_return: Fraction
    """The player's edge, per ante."""
    gain: Fraction
    break_even: Fraction | None
    """The share of rounds in which seeing them makes the game fair; None if all would not."""
    procedure: str

    @property
    def name(self) -> str:
        return wording.leak_name(self.sees)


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
    """What the sharing figures leave out, or why there are none."""
    side_bets: tuple[SideBetLeak, ...]
    """What a seen card is worth to each side bet."""
    seed: int
    """The seed of the sampled deals."""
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
            "sharing": [{"method": "sampled"} | asdict(one) for one in self.sharing],
            "sharing_note": self.sharing_note,
            "sharing_procedure": self.sharing_procedure,
            "seed": str(self.seed),
            "side_bets": list(map(_side_leak, self.side_bets)),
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

    `leaks` lists the cards seen, such as `["dealer", "dealer,river"]`; by default each single one.
    Sharing is sampled for each number of `seats`, on `deals` deals or else on enough to be within
    0.05 points 19 times in 20. Each finished part is cached, so a stopped run goes on from there.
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
        asked = [leaks] if isinstance(leaks, str) else leaks
        named = wording.single_leaks(game) if asked is None else asked
        self.leaks = [sees for sees in dict.fromkeys(read_sees(game, one) for one in named) if sees]
        self.countings = [Counting.of(bet, game) for bet in game.side_bets]
        self.note, self.steps = self._sharing_note(), dict[object, _Step]()

        for sees in [frozenset[Seen](), *(that_matter(game, sees) for sees in self.leaks)]:
            self.steps[sees] = _Step(
                seconds_to_solve(game, sees, work), partial(solve_game, game, sees)
            )
        for counting in self.countings:
            for card in SIDE_LEAKS:
                self._add_side_leak(counting, place_of(counting, card))
        if any(street is not Street.PREFLOP for street in game.decision_streets):
            self._add_sharing()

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
                self.note = f"Sharing was not counted, since {error}."
                break
            done += seconds
        work = self.work.part(1, 1)
        sides = tuple(analyze_side_bet(bet, self.game, work) for bet in self.game.side_bets)
        base = replace(results[frozenset()], side_bets=sides)
        work.progress(1)
        return Protection(
            analysis=base,
            leaks=tuple(
                self._leak(sees, base, results[that_matter(self.game, sees)]) for sees in self.leaks
            ),
            sharing=tuple(
                Sharing(seats, deals, gain, error, float(base.expected_return) + gain)
                for seats in self.seats
                if seats in results
                for deals, gain, error in [results[seats]]
            ),
            sharing_note=self.note,
            side_bets=tuple(
                price_leak(side, counting, card, results[counting, place_of(counting, card)])
                for side, counting in zip(sides, self.countings, strict=True)
                for card in SIDE_LEAKS
            ),
            seed=self.seed,
        )

    def _add(
        self, name: object, key: object, seconds: float, run: Callable[[Work], object]
    ) -> None:
        waiting = not (self.work.cache and is_cached(key))
        self.steps[name] = _Step(
            seconds * waiting / self.work.threads,
            lambda work: cached(key, partial(run, work), use=work.cache),
        )

    def _add_side_leak(self, counting: Counting, place: str) -> None:
        kind = counting.kind
        seconds = _SECONDS_A_SEEN_COUNT[kind.paid_on.compares and kind.hole_cards == 3]
        key = ["side bet", repr(counting), place]
        self._add((counting, place), key, seconds, partial(count_by_rank, counting, place))

    def _add_sharing(self) -> None:
        plan = Plan(self.game)
        for seats in self.seats:
            run = partial(sample_sharing, self.game, self._simulator, seats, self.deals, self.seed)
            seconds = _SECONDS_A_SHARED_DEAL * (self.deals or _USUAL_DEALS)
            self._add(seats, ["sharing", plan.key, seats, self.deals, self.seed], seconds, run)

    def _simulator(self, work: Work) -> Simulator:
        self._solved = self._solved or Simulator(self.game, work)
        return self._solved

    def _leak(self, sees: frozenset[Seen], base: Analysis, seen: Analysis) -> Leak:
        edge, gain = -base.expected_return, seen.expected_return - base.expected_return
        even = Fraction(0) if edge <= 0 else edge / gain if gain >= edge else None
        return Leak(sees, seen.expected_return, gain, even, wording.closing(self.game, sees))

    def _sharing_note(self) -> str:
        streets = set(self.game.decision_streets)
        if not streets:
            return "The player decides nothing, so shared cards are of no use."
        if streets == {Street.PREFLOP}:
            return (
                "Sharing is counted only from the flop on, and this game is decided before it. "
                "Shared cards do help there, by an amount that is not known."
            )
        if Street.PREFLOP in streets:
            return (
                "Sharing is counted only from the flop on. That understates the gain, since this "
                "game has a decision before the flop."
            )
        return ""
