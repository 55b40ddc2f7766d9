"""The strategy on a game's rack card: the best that can be found in so many lines."""

from dataclasses import dataclass
from typing import Any

from house.analysis.pricing import PricedStrategy, price_strategy
from house.analysis.solver.choosing import solver_for
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Progress, Work
from house.arguments import whole_number
from house.design.card_search import QUICK, SEARCH_VERSION, THOROUGH, Effort, search_card
from house.game.files.loading import GameLike, load_game
from house.game.keys import MAX_NAME
from house.game.model import Game
from house.game.strategy.files import Strategy
from house.game.strategy.shipped import shipped_card
from house.storage.cache import cached

DEFAULT_LINES = 16
MAX_CARD_LINES = 40


@dataclass(frozen=True)
class RackCard:
    """A card that was searched for. `priced` has its exact figures."""

    priced: PricedStrategy
    """The card, with its exact figures."""
    curve: tuple[tuple[int, float], ...]
    """For each number of lines, the cost of the best card found, estimated from the sample."""
    sampled_deals: int
    """How many deals the search weighed its cards on."""

    def to_dict(self) -> dict[str, Any]:
        """As `strategy --lines N --json` prints it."""
        curve = [{"lines": lines, "estimated_cost": cost} for lines, cost in self.curve]
        return self.priced.to_dict() | {"curve": curve, "sampled_deals": self.sampled_deals}


@dataclass(frozen=True)
class CardEstimate:
    """A card that was found in haste, with its cost on a small sample of deals.

    A longer search may find a cheaper card, which the standard error does not allow for.
    """

    strategy: Strategy
    cost: float
    """In antes a round, against best play."""
    standard_error: float
    sampled_deals: int


def make_card(
    game: GameLike,
    lines: int = DEFAULT_LINES,
    *,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> RackCard:
    """Search for the best strategy of at most so many lines, and price it exactly.

    Lines are counted as `Strategy.lines` counts them, and each has at most three conditions. The
    search is on a fixed sample, so it always gives the same card.
    """
    game, work = load_game(game), Work.of(threads, cache, progress)
    found, curve = _search(game, lines, THOROUGH, work.part(0, 0.65))
    priced = work.part(0.65, 1).run(price_strategy, game, found.strategy)
    return RackCard(priced, tuple(enumerate(curve)), found.sampled_deals)


def estimate_card(
    game: GameLike,
    lines: int,
    *,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> CardEstimate:
    """The same search as `make_card`'s, with a tenth of the deals and effort, and no pricing."""
    return _search(load_game(game), lines, QUICK, Work.of(threads, cache, progress))[0]


def seconds_to_make_card(game: Game, lines: int) -> float:
    """Roughly, on one core. Valuing the deals and pricing the card take two solves between them."""
    return 2 * solver_for(Plan(game)).estimate(1).cpu_seconds + THOROUGH.seconds(lines)


def _search(game: Game, lines: int, effort: Effort, work: Work) -> tuple[CardEstimate, list[float]]:
    """The best card found, and the sampled cost of each length up to its own."""
    lines, plan = whole_number(lines, 1, MAX_CARD_LINES, "lines"), Plan(game)
    key = ["card", SEARCH_VERSION, lines, effort, plan.key]
    parts, curve, error, deals = cached(
        key, lambda: search_card(plan, lines, effort, work), use=work.cache
    )
    card = Strategy.from_dict({"name": f"Rack card for {game.name}"[:MAX_NAME], **parts})
    return CardEstimate(card, curve[-1], error, deals), curve


def rack_card(
    game: GameLike,
    *,
    threads: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> PricedStrategy:
    """A game's card with its exact cost: a preset's if one fits, or else one made afresh."""
    game, work = load_game(game), Work.of(threads, cache, progress)
    card = shipped_card(game)
    priced: PricedStrategy
    priced = work.run(price_strategy, game, card) if card else work.run(make_card, game).priced
    return priced
