"""What the casino floor needs of a report: a worked example, the procedure and a rack card."""

from fractions import Fraction

from house.analysis.advice import advise
from house.analysis.best_play import Texture
from house.analysis.figures import percent
from house.analysis.results import Analysis
from house.cards import format_cards, parse_cards
from house.game.amounts import format_amount, format_pay
from house.game.model import DealerHand, Game, Otherwise, Street
from house.game.round import MAX_SEATS, Bet, DealerShown, Round
from house.game.settlement import WagerResult
from house.game.words import a_hand, line_name, rules_in_words, side_bet_cards
from house.report.blocks import Abreast, Block, Number, Steps, TextTable
from house.report.drawing import draw_cards
from house.report.wagers import line_paid, payout_odds, wager_name

_EXAMPLE = "Ah Kh Qc", "Js Jd 4c", "Th 9s 7h 3h 2d"  # the player's cards, the dealer's, the board
_ANTE, _SIDE_STAKE = 10, 5
_DEALER_SETS = {
    DealerHand.BEST_TWO: "Turn the dealer's cards face up, and push forward the two that make the "
    "best hand with the board.",
    DealerHand.FIRST_POINT: "Turn the dealer's cards face up in the order dealt, and set them in "
    "a V with the first as the point.",
    DealerHand.HIGH_POINT: "Turn the dealer's cards face up in the order dealt, and set them in a "
    "V with the highest as the point (the first dealt among equals).",
    DealerHand.TWO_CARDS: "Turn the dealer's cards face up.",
}


def paytables(game: Game) -> list[TextTable]:
    return [
        TextTable(
            key.title,
            ("Hand, or better", "Pays"),
            [(line_name(table, line), format_pay(pay)) for line, pay in table],
        )
        for key, table in game.tables().items()
    ]


def worked_example(game: Game) -> list[Block]:
    """One fixed deal, played by the adviser and settled by the playable round."""
    mine, dealers, board = map(parse_cards, _EXAMPLE)
    mine, dealers = mine[: game.player.cards], dealers[: game.dealer.cards]
    bet = Bet(_ANTE, {side.name: _SIDE_STAKE for side in game.side_bets})
    played = Round(game, [bet], deck=mine + dealers + board)
    steps = [
        f"The player stakes {_ANTE} on the ante{f', {_ANTE} on the blind' * bool(game.blind)}"
        f"{f' and {_SIDE_STAKE} on each side bet' * bool(game.side_bets)}, "
        f"and is dealt {format_cards(mine)}."
    ]
    while not played.is_over:
        seat = played.seats[0]
        options = advise(game, mine, played.board, point=seat.point, raised=seat.moves).options
        values = "; ".join(f"{float(option.value):+.4f} ({option.choice})" for option in options)
        seeing = f" ({format_cards(played.board)})" if played.board else ""
        steps.append(
            f"{played.street.when.capitalize()}{seeing} the best choice is “{options[0].choice}”. "
            f"The choices are worth, in antes on average, {values}."
        )
        played.act(options[0].choice)
    dealer = next(event for event in played.events if isinstance(event, DealerShown))
    settled = played.results[0]
    qualifying = ", and qualifies" if dealer.qualified else ", and does not qualify"
    qualifying *= game.dealer.qualifies is not None
    steps.append(
        f"The board ends {format_cards(board)}. The dealer shows {format_cards(dealers)} "
        f"({dealer.hand.description.lower()}){qualifying}. The player"
        + (f"'s hand is: {settled.hand.description.lower()}." if settled.hand else " has folded.")
    )
    rows = [_settled(game, wager_name(result), result) for result in settled.wagers]
    rows += [_settled(game, result.wager, result) for result in settled.side_bets]
    rows.append(["Net", "", "", "", Number(settled.net, None, signed=True)])
    shown = [played.seats[0].point, dealer.point]
    if game.dealer.hand is DealerHand.BEST_TWO:
        shown.pop()
    return [
        draw_cards({"Player": mine, "Board": board, "Dealer": dealers}, shown),
        Steps(steps),
        TextTable("", ("Wager", "Why", "Stake", "Pays", "Net"), rows, (0, 1), total=True),
    ]


def _settled(game: Game, name: str, result: WagerResult) -> list[str | Number]:
    why = str(result.reason) + ("" if result.line is None else f" ({line_paid(game, result)})")
    stake, pays = Number(result.stake, None), payout_odds(result.net, result.stake)
    return [name, why, stake, pays, Number(result.net, None, signed=True)]


def dealing_procedure(game: Game) -> Steps:
    opening = "an ante and an equal blind" if game.blind else "an ante"
    steps = [
        "Shuffle one deck of 52 cards, with no jokers, and cut it. Do so before every round.",
        f"Check that each player, up to {MAX_SEATS}, has {opening}"
        f"{' and has placed any side bets' * bool(game.side_bets)}. Call “no more bets”.",
        f"From the dealer's left, deal a packet of {game.player.cards} cards face down to each "
        f"player, then {game.dealer.cards} to the dealer. Players may not show or discuss cards.",
    ]
    for street in Street:
        asked = _asked(game, street, "their")
        dealt = {Street.PREFLOP: "", Street.FLOP: "Deal the flop, three cards, face up. "}.get(
            street, f"Deal the {street}, one card, face up. "
        )
        who = "who has not raised" if _may_have_raised(game, street) else "in turn"
        turns = f"Ask each player {who} to {asked}. " if asked else ""
        decision = game.raises.decisions.get(street)
        if decision and decision.otherwise is Otherwise.FOLD:
            kept = "; tuck their cards under any side bets, which stay live" * bool(game.side_bets)
            turns += f"Collect the main-game stakes of those who fold{kept}."
        steps += [(dealt + turns).strip()] if dealt or turns else []
    qualifier = game.dealer.qualifies
    needs = "" if qualifier is None else f", and whether it reaches {a_hand(qualifier)}"
    steps.append(f"{_DEALER_SETS[game.dealer.hand]} Announce the hand{needs}.")
    wagers = [*["bets"] * bool(game.raises.decisions), *reversed(game.wagers)]
    steps.append(
        "From the dealer's right, turn up each player's cards and announce the hand"
        f"{', which must use no two outer cards together' * (game.player.cards == 3)}. "
        f"Settle the {', then the '.join(wagers + ['side bets'] * bool(game.side_bets))}."
        + (f" Pay no more than {_cap(game.max_payout)}." if game.max_payout else "")
    )
    steps.append("Collect the cards in order, so that a disputed round can be laid out again.")
    return Steps(steps)


def rack_card(analysis: Analysis) -> Abreast:
    game = analysis.game
    steps = [
        f"Place your ante{' and an equal blind' * bool(game.blind)}"
        f"{', and any side bets you like' * bool(game.side_bets)}. You get {game.player.cards} "
        "cards, and share five more with the dealer. Make your best five-card poker hand."
    ]
    for street in Street:
        if asked := _asked(game, street, "your"):
            proviso = ", if you have not raised" * _may_have_raised(game, street)
            steps.append(f"{street.when.capitalize()}{proviso}, {asked}.")
        if street is game.point_street:
            steps[-1] += " The point plays with each of your other cards; the better hand counts."
    main_game = rules_in_words(game.model_copy(update={"side_bets": ()}))
    steps += main_game[-3 if game.max_payout else -2 :]  # the dealer's hand, and the settlement
    front = [Steps(steps, "How to play"), Steps(_tips(analysis), "Good to know", numbered=False)]
    small_print = (
        f"With best play the game returns {percent(analysis.rtp_per_wager, 2)} of all that is "
        f"staked on it{', side bets apart' * bool(game.side_bets)}. Only the best line is paid."
    )
    return Abreast([front, [*paytables(game), small_print]], 2, [game.name, "Payouts"])


def _tips(analysis: Analysis) -> list[str]:
    game = analysis.game
    tips = [f"{side.name} plays {side_bet_cards(game, side)}." for side in game.side_bets]
    tips += ["Side bets stay live, even if you fold."] * bool(game.side_bets and analysis.fold_rate)
    if analysis.fold_rate:
        tips.append(f"Best play folds {percent(analysis.fold_rate, 0)} of hands.")
    for play in analysis.flop_play:
        if play.texture in (Texture.PAIR, Texture.FLUSH_DRAW) and play.moves:
            bets = sum(share for move, share in play.moves.items() if move.size)
            holding = "a pair" if play.texture is Texture.PAIR else play.texture
            tips.append(f"With {holding} on the flop, it bets {percent(bets, 0)} of the time.")
    return tips


def _asked(game: Game, street: Street, whose: str) -> str:
    """What a player does on a street, as an instruction."""
    asked = [f"set {whose} cards in a V, one as the point"] * (street is game.point_street)
    if decision := game.raises.decisions.get(street):
        sizes = " or ".join(f"{format_amount(size)}×" for size in decision.bet)
        asked.append(f"bet {sizes} the ante or {decision.otherwise}")
    return ", then ".join(asked)


def _may_have_raised(game: Game, street: Street) -> bool:
    decisions = game.raises.decisions
    only_a_bet = street in decisions and street is not game.point_street
    return game.raises.only_one and only_a_bet and street > min(decisions)


def _cap(antes: Fraction) -> str:
    return f"{format_amount(antes)}× the ante, net, on one player's main game"
