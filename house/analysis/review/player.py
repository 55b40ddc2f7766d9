"""A player's result: how often the game gives one as good, and what the play was worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import exp
from typing import Any

from house.analysis.caps import MoneyLike
from house.analysis.protection.leaks import leak_name, single_leaks
from house.analysis.protection.seen import SeenLike, read_sees, that_matter
from house.analysis.results import fraction_text
from house.analysis.review.meters import POOR, HigherMeter, higher_meter, meters_json
from house.analysis.review.standing import Standing, standing_json
from house.analysis.review.terms import (
    Length,
    NamedAmounts,
    as_number,
    read_confidence,
    read_length,
    read_result,
)
from house.analysis.review.together import table_nets
from house.analysis.review.wagers import Wagers, in_money
from house.analysis.review.words import of_the_sum, player_assumptions, require_possible
from house.analysis.solver.interface import TooLargeError
from house.analysis.solver.plan import Seen, in_order
from house.analysis.solver.running import seconds_to_solve, solve_game
from house.analysis.solver.work import Progress, Work
from house.analysis.totals import Total
from house.game.files.loading import DEFAULT_PRESET, GameLike, load_game
from house.game.strategy.shipped import StrategyLike

_UNASKED_SECONDS = 1.0  # of one core, for all the seen cards that nobody asked for


@dataclass(frozen=True)
class SeenCard:
    """The same rounds for a player who saw some cards in each, and made the best use of them."""

    sees: frozenset[Seen]
    """The cards, besides any that the game shows."""
    name: str
    """The cards in words."""
    expected_return: Fraction | None = None
    """The player's exact edge in the main game, per ante; None if it was not solved."""
    expected_win: Fraction | None = None
    """Over all the rounds, with the side bets at their usual edges."""
    log_chance: float | None = None
    """The logarithm of the chance of winning as much or more; None where side bets were made."""
    seconds: float | None = None
    """If it was not solved, roughly how long that would take; None if it is too large."""

    def to_dict(self) -> dict[str, Any]:
        edge = self.expected_return
        return {
            "sees": ",".join(in_order(self.sees)),
            "name": self.name,
            "expected_return": None if edge is None else fraction_text(edge),
            "player_edge": as_number(edge),
            "expected_win": as_number(self.expected_win),
            "chance": None if self.log_chance is None else exp(self.log_chance),
            "seconds_to_solve": self.seconds,
        }


@dataclass(frozen=True, repr=False)
class PlayerReview:
    """One player's rounds, as `review_player` gives them. Amounts are money."""

    wagers: Wagers
    """The game, the stakes and the way of playing."""
    length: Length
    """The `rounds`, and any `hours` that they came from."""
    confidence: Fraction
    """The share of results that `band` holds."""
    total: Total
    """The distribution of the player's net over the rounds."""
    standing: Standing | None
    """The `amount` won, and the chances of `or_more` and `or_less`; None if none was given."""
    seen: tuple[SeenCard, ...]
    """What a seen card would have been worth."""
    higher_meter: HigherMeter | None
    """The `name` and `amount` of an unstated meter at which one hit would explain the win."""

    def __repr__(self) -> str:
        chance = "" if self.chance is None else f": chance {self.chance:.3g}"
        return f"<PlayerReview of {self.length.rounds:,} rounds of {self.wagers.game.name}{chance}>"

    @property
    def chance(self) -> float | None:
        """Of winning as much or more."""
        return self.standing.or_more if self.standing else None

    @property
    def theoretical_loss(self) -> Fraction:
        """What the player loses on average, exactly."""
        return -self.wagers.mean() * self.length.rounds

    @property
    def band(self) -> tuple[Fraction, Fraction]:
        """The central range of the player's net."""
        return self.total.band(float(self.confidence))

    @property
    def warnings(self) -> list[str]:
        """What looks wrong in the figures that were given."""
        rounds = self.length.rounds
        return of_the_sum(self.standing.amount, self.wagers, rounds) if self.standing else []

    @property
    def assumptions(self) -> list[str]:
        """All that the figures rest on, in words."""
        return player_assumptions(self.wagers, self.length, self.total)

    def to_dict(self) -> dict[str, Any]:
        """As `review --json` prints it."""
        return {
            "review": "player",
            **self.wagers.to_dict(),
            **self.length.to_dict(),
            "won": float(self.standing.amount) if self.standing else None,
            "chance": self.chance,
            **standing_json(self.standing),
            **meters_json(self.wagers, self.higher_meter),
            "theoretical_loss": float(self.theoretical_loss),
            "standard_deviation": self.total.standard_deviation,
            "confidence": float(self.confidence),
            "band": list(map(float, self.band)),
            "method": "sampled" if self.wagers.sides else "exact",
            "seen_cards": [card.to_dict() for card in self.seen],
            "warnings": self.warnings,
            "assumptions": self.assumptions,
        }


def review_player(
    game: GameLike = DEFAULT_PRESET,
    *,
    ante: MoneyLike,
    rounds: MoneyLike | None = None,
    won: MoneyLike | None = None,
    hours: MoneyLike | None = None,
    rounds_per_hour: MoneyLike | None = None,
    side_bets: NamedAmounts | None = None,
    meters: NamedAmounts | None = None,
    strategy: StrategyLike | None = None,
    sees: Iterable[SeenLike] | None = None,
    confidence: MoneyLike = "95%",
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> PlayerReview:
    """The chance that a player wins `won` or more, and the theoretical loss, over some `rounds` or
    `hours`. `side_bets` and `meters` give amounts by name. `sees` lists seen cards to value, such
    as `["dealer"]`; a single card that is not listed is valued only if that is quick or cached.
    """
    game, work = load_game(game), Work.of(threads, cache, progress)
    length, sure = read_length(rounds, hours, rounds_per_hour), read_confidence(confidence)
    result = None if won is None else read_result(won, "the amount won")
    asked = [read_sees(game, one) for one in ([sees] if isinstance(sees, str) else sees or ())]
    seeing = 0.2 if any(asked) else 0.95  # where the seen cards start on the progress bar
    wagers = Wagers.read(game, ante, side_bets, meters, strategy, work.part(0, seeing / 4))
    if result is not None:
        require_possible(result, wagers, length.rounds)
    total = Total(table_nets(wagers, 1, work.part(seeing / 4, seeing)), length.rounds)

    seen, spare = [], _UNASKED_SECONDS / work.threads
    leaks = dict.fromkeys([*single_leaks(game), *filter(None, asked)])
    for cards, part in work.part(seeing, 1).split(leaks):
        if cards not in asked:
            seconds = _seconds_to_value(wagers, cards, work)
            if seconds is None or seconds > spare:
                seen.append(SeenCard(cards, leak_name(game, cards), seconds=seconds))
                continue
            spare -= seconds
        seen.append(_valued(wagers, cards, length.rounds, result, part))
    standing, higher = None if result is None else Standing.of(result, total), None
    if standing and standing.is_high:
        amount, last = standing.amount, work.part(1, 1)
        higher = higher_meter(
            wagers,
            amount - total.quantile(POOR),
            standing.log_chance,
            lambda moved: Total(table_nets(moved, 1, last), length.rounds).log_chance_from(amount),
        )
    work.progress(1)
    return PlayerReview(wagers, length, sure, total, standing, tuple(seen), higher)


def _seconds_to_value(wagers: Wagers, cards: frozenset[Seen], work: Work) -> float | None:
    try:
        return seconds_to_solve(wagers.game, that_matter(wagers.game, cards), work)
    except TooLargeError:
        return None


def _valued(
    wagers: Wagers, cards: frozenset[Seen], rounds: int, won: Fraction | None, work: Work
) -> SeenCard:
    solved = solve_game(wagers.game, that_matter(wagers.game, cards), work)
    gain = (solved.expected_return - wagers.main.expected_return) * wagers.ante
    log_chance = None
    if won is not None and not wagers.sides:
        log_chance = Total(in_money(solved, wagers.ante), rounds).log_chance_from(won)
    name, win = leak_name(wagers.game, cards), (wagers.mean() + gain) * rounds
    return SeenCard(cards, name, solved.expected_return, win, log_chance)
