"""Each hand's share of the pot."""

from collections.abc import Sequence

from house import _core
from house.cards import Card, CardsLike, format_cards, parse_cards, require_count
from house.errors import IllegalError

MAX_HANDS = 10


def _parse_board(board: CardsLike) -> tuple[Card, ...]:
    cards = parse_cards(board)
    if len(cards) not in (0, 3, 4, 5):
        raise IllegalError(
            f"the board needs 0, 3, 4 or 5 cards, but has {len(cards)} ({format_cards(cards)})"
        )
    return cards


def _require_range(number: int, least: int, most: int, what: str) -> None:
    if not least <= number <= most:
        raise IllegalError(f"{what} must be from {least:,} to {most:,}, not {number}")


def equity_against_unknown(
    hole: CardsLike,
    board: CardsLike,
    opponents: int,
    *,
    samples: int,
    seed: int,
    strengths: Sequence[int] | None = None,
) -> tuple[float, ...]:
    """The sampled pot share against unseen hands of the same size, for a computer player.

    Two hole cards give one figure. Three give one for each card as the point, in the order of
    `hole` and all on the same samples; each opponent sets the point that keeps its two best hands
    on the flop. A strength of k gives that opponent the best of k random holdings, judged on the
    board so far, or before the flop by high cards, pairs and suits.
    """
    hole, board = parse_cards(hole), _parse_board(board)
    require_count(hole, 2, 3, "a holding")
    parse_cards(hole + board)
    _require_range(opponents, 1, MAX_HANDS - 1, "opponents")
    _require_range(samples, 1, 1_000_000, "samples")
    _require_range(seed, 0, 2**64 - 1, "the seed")
    if strengths is None:
        strengths = (1,) * opponents
    if len(strengths) != opponents:
        raise IllegalError(f"{opponents} opponents need as many strengths, not {len(strengths)}")
    for strength in strengths:
        _require_range(strength, 1, 100, "a strength")
    return tuple(_core.equity_against_unknown(hole, board, strengths, samples, seed))
