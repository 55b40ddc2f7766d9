"""The card that players pick up at the table."""

from typing import NamedTuple

from house.analysis.best_play import Texture
from house.analysis.pricing import PricedStrategy
from house.analysis.results import Analysis
from house.game.amounts import format_sum
from house.game.model import Game
from house.game.words import listing, rule_clauses, side_bet_cards
from house.game.words.bets import may_fold
from house.game.words.phrases import sentences
from house.game.words.side_bets import lost_on_a_fold, side_bet_terms
from house.present.blocks import Abreast, Block, Callout, Steps, Table
from house.present.figures import percent
from house.present.strategy import card_blocks
from house.report.sections.paytables import posted_paytables, range_key

_PANEL_ROWS = 40


class RackCard(NamedTuple):
    """What it says, for the report's panels and for the printer's card."""

    steps: Steps
    tips: list[Steps]
    strategy: list[Block]
    paytables: list[Table]
    small_print: str


def rack_card(analysis: Analysis, card: PricedStrategy | None) -> RackCard:
    game = analysis.game
    tips = _tips(analysis) + range_key(game, card.strategy if card else None)
    apart = ", side bets apart" if game.side_bets else ""
    return RackCard(
        how_to_play(game),
        [Steps(tips, "Good to know", numbered=False)] if tips else [],
        card_blocks(card) if card else [],
        posted_paytables(game),
        f"With best play the game returns {percent(analysis.rtp_per_wager, 2)} of all that is "
        f"staked on it{apart}. Only one line is paid.",
    )


def how_to_play(game: Game) -> Steps:
    return Steps(rule_clauses(game, to_player=True).main_game, "How to play")


def side_bets_on_a_fold(game: Game) -> str:
    """Empty if the game has no side bet, or no fold."""
    if lost := lost_on_a_fold(game):
        others = " Other side bets stay live." if len(game.side_bets) > len(lost) else ""
        return f"If you fold, you lose {listing(lost, 'and')} too.{others}"
    return "Side bets stay live, even if you fold." if game.side_bets and may_fold(game) else ""


def rack_panels(analysis: Analysis, card: PricedStrategy | None) -> list[Block]:
    game, text = analysis.game, rack_card(analysis, card)
    panels: list[list[Block]] = [[text.steps, *text.tips]]
    room = 0  # rows left in the last panel
    for table in text.paytables:
        needed = len(table.rows) + 3
        if needed > room:
            panels.append([])
            room = _PANEL_ROWS
        panels[-1].append(table)
        room -= needed
    panels[-1].append(text.small_print)
    banners = [game.name, *["Payouts"] * (len(panels) - 1)]
    if card:
        banners.insert(1, "Strategy")
        panels.insert(1, text.strategy)
    return [Abreast(panels, 3 if len(panels) == 3 else 2, banners)]


def card_left_out(game: Game) -> list[Block]:
    if not game.decision_streets:
        return []
    return [Callout("Not studied: a simple strategy for the rack card. The card below gives none.")]


def _tips(analysis: Analysis) -> list[str]:
    game, tips = analysis.game, []
    for side in game.side_bets:
        costs = f"costs {format_sum(side.stake, side.currency)} and " if side.stake else ""
        cards = side_bet_cards(game, side).replace("the player's", "your")
        plays = f"{side.name} {costs}plays {cards}."
        tips.append(sentences(plays, side_bet_terms(game, side)))
    if any(side.stake for side in game.side_bets):
        meter = ", or from a meter," if any(side.meters for side in game.side_bets) else ""
        tips.append(f"A win of a sum{meter} does not return the stake.")
    if told := side_bets_on_a_fold(game):
        tips.append(told)
    if analysis.fold_rate:
        tips.append(f"Best play folds {percent(analysis.fold_rate, 0)} of hands.")
    for play in analysis.flop_play:
        if play.texture in (Texture.PAIR, Texture.FLUSH_DRAW) and play.moves:
            bets = sum(share for move, share in play.moves.items() if move.size)
            holding = "a pair" if play.texture is Texture.PAIR else play.texture
            tips.append(
                f"With {holding} on the flop, best play bets {percent(bets, 0)} of the time."
            )
    return tips
