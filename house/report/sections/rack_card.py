"""The card that players pick up at the table."""

from house.analysis.best_play import Texture
from house.analysis.pricing import PricedStrategy
from house.analysis.results import Analysis
from house.game.amounts import format_sum
from house.game.model import Game
from house.game.words import listing, rule_clauses, side_bet_cards
from house.game.words.phrases import sentences
from house.game.words.side_bets import lost_on_a_fold, side_bet_terms
from house.present.blocks import Abreast, Block, Callout, Steps
from house.present.figures import percent
from house.present.strategy import card_blocks
from house.report.sections.paytables import listed_paytables, range_key

_PANEL_ROWS = 40


def rack_panels(analysis: Analysis, card: PricedStrategy | None) -> list[Block]:
    game = analysis.game
    steps = rule_clauses(game, to_player=True).main_game
    front: list[Block] = [Steps(steps, "How to play")]
    if tips := _tips(analysis) + range_key(game, card.strategy if card else None):
        front.append(Steps(tips, "Good to know", numbered=False))
    apart = ", side bets apart" if game.side_bets else ""
    small_print = (
        f"With best play the game returns {percent(analysis.rtp_per_wager, 2)} of all that is "
        f"staked on it{apart}. Only one line is paid."
    )
    panels: list[list[Block]] = [front]
    room = 0  # rows left in the last panel
    for table in listed_paytables(game, every_option=False):
        needed = len(table.rows) + 3
        if needed > room:
            panels.append([])
            room = _PANEL_ROWS
        panels[-1].append(table)
        room -= needed
    panels[-1].append(small_print)
    banners = [game.name, *["Payouts"] * (len(panels) - 1)]
    if card:
        banners.insert(1, "Strategy")
        panels.insert(1, card_blocks(card))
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
    if lost := lost_on_a_fold(game):
        others = " Other side bets stay live." if len(game.side_bets) > len(lost) else ""
        tips.append(f"If you fold, you lose {listing(lost, 'and')}.{others}")
    elif game.side_bets and analysis.fold_rate:
        tips.append("Side bets stay live, even if you fold.")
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
