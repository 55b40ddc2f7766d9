"""The card that players pick up at the table."""

from house.analysis.best_play import Texture
from house.analysis.pricing import PricedStrategy
from house.analysis.results import Analysis
from house.game.amounts import format_sum
from house.game.model import Game, Street
from house.game.strategy.shipped import shipped_card
from house.game.words import rules_in_words, side_bet_cards
from house.present.blocks import Abreast, Block, Callout, Steps
from house.present.figures import percent
from house.report.sections.paytables import listed_paytables, range_key
from house.report.sections.procedures import asked_of, may_have_raised

_PANEL_ROWS = 40


def rack_panels(analysis: Analysis, card: PricedStrategy | None) -> list[Block]:
    game = analysis.game
    steps = [
        f"Place your ante{' and an equal blind' * bool(game.blind)}"
        f"{', and any side bets you like' * bool(game.side_bets)}. You get {game.player.cards} "
        "cards, and share five more with the dealer. Make your best five-card poker hand."
        + " One of the dealer's cards is dealt face up."
        * game.dealer.shows
    ]
    for street in Street:
        if asked := asked_of(game, street, "your"):
            proviso = ", if you have not raised" * may_have_raised(game, street)
            steps.append(f"{street.when.capitalize()}{proviso}, {asked}.")
        if street is game.point_street:
            steps[-1] += " The point plays with each of your other cards; the better hand counts."
    main_game = rules_in_words(game.model_copy(update={"side_bets": ()}))
    steps += main_game[-3 if game.max_payout else -2 :]  # the dealer's hand, and the settlement
    front: list[Block] = [
        Steps(steps, "How to play"),
        Steps(_tips(analysis), "Good to know", numbered=False),
    ]
    small_print = (
        f"With best play the game returns {percent(analysis.rtp_per_wager, 2)} of all that is "
        f"staked on it{', side bets apart' * bool(game.side_bets)}. Only one line is paid."
    )
    panels: list[list[Block]] = [front]
    rows = _PANEL_ROWS
    for table in listed_paytables(game, every_option=False):
        rows += (needed := len(table.rows) + 3)
        if rows > _PANEL_ROWS:
            panels.append([])
            rows = needed
        panels[-1].append(table)
    panels[-1].append(small_print)
    banners = [game.name, *["Payouts"] * (len(panels) - 1)]
    if card:
        banners.insert(1, "Strategy")
        panels.insert(1, _strategy(card))
    return [Abreast(panels, 3 if len(panels) == 3 else 2, banners)]


def card_left_out(game: Game) -> list[Block]:
    if not game.raises.decisions and game.point_street is None:
        return []
    how = "The report command has it."
    if not shipped_card(game):
        how = "None that is shipped fits this game. Add --strategy new, or --strategy FILE."
    return [Callout(f"Left out: the strategy card. {how}")]


def _strategy(card: PricedStrategy) -> list[Block]:
    parts = card.strategy.in_words(card.game)
    return [
        "Go down each list, and follow the first line that fits."
        + " For the point, each line keeps the choices that meet it, unless none does."
        * bool(card.strategy.point),
        *(Steps(lines, heading) for heading, lines in parts),
        f"Following this card gives the house {percent(-card.expected_return, 2)} of the ante. "
        f"That is {percent(card.cost, 2)} of the ante more than best play does. Both are exact.",
    ]


def _tips(analysis: Analysis) -> list[str]:
    game, tips = analysis.game, []
    for side in game.side_bets:
        costs = f"costs {format_sum(side.stake, side.currency)} and " if side.stake else ""
        tips.append(f"{side.name} {costs}plays {side_bet_cards(game, side)}.")
    if any(side.stake for side in game.side_bets):
        tips.append("A win of a sum, or from a meter, does not return the stake.")
    tips += ["Side bets stay live, even if you fold."] * bool(game.side_bets and analysis.fold_rate)
    if analysis.fold_rate:
        tips.append(f"Best play folds {percent(analysis.fold_rate, 0)} of hands.")
    for play in analysis.flop_play:
        if play.texture in (Texture.PAIR, Texture.FLUSH_DRAW) and play.moves:
            bets = sum(share for move, share in play.moves.items() if move.size)
            holding = "a pair" if play.texture is Texture.PAIR else play.texture
            tips.append(f"With {holding} on the flop, it bets {percent(bets, 0)} of the time.")
    return tips + range_key(game)
