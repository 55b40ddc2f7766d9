"""The strategy on a game's rack card: the best that can be found in so many lines."""

from dataclasses import dataclass
from typing import Any

from house.analysis.pricing import PricedStrategy, price_strategy
from house.analysis.solver.plan import Plan
from house.analysis.solver.work import Progress, Work
from house.arguments import whole_number
from house.design.card_search import SEARCH_VERSION, search_card
from house.game.files.loading import GameLike, load_game
from house.game.keys import MAX_NAME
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
    lines, plan = whole_number(lines, 1, MAX_CARD_LINES, "lines"), Plan(game)
    key = ["card", SEARCH_VERSION, lines, plan.key]
    parts, curve, deals = cached(
        key, lambda: search_card(plan, lines, work.part(0, 0.85)), use=cache
    )
    card = Strategy.from_dict({"name": f"Rack card for {game.name}"[:MAX_NAME], **parts})
    priced = work.part(0.85, 1).run(price_strategy, game, card)
    return RackCard(priced, tuple(enumerate(curve)), deals)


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
