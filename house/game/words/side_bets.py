"""The rules of a game's side bets."""

from fractions import Fraction

from house.game.amounts import LOSE, format_share, format_sum
from house.game.deal import HandRule
from house.game.lines import card_line
from house.game.model import Game
from house.game.ranking import FIVE_CARD
from house.game.side_bets import IfNotWinning, OnFold, SideBet, Uses
from house.game.side_kinds import side_kind
from house.game.words.phrases import (
    listing,
    number_word,
    paytable_in_words,
    ranking_in_words,
    sentences,
)


def side_bet_clauses(game: Game) -> tuple[str, ...]:
    """What holds for all of them, and then a paragraph for each."""
    if not game.side_bets:
        return ()
    each = [
        sentences(
            f"{bet.name} is paid on {side_bet_cards(game, bet)}.",
            side_bet_terms(game, bet),
            money_in_words(bet),
        )
        for bet in game.side_bets
    ]
    return sentences(_after_a_fold(game), _any_point(game)), *each


def lost_on_a_fold(game: Game) -> list[str]:
    """The names of the side bets that a fold loses."""
    return [bet.name for bet in game.side_bets if bet.on_fold is OnFold.LOSE]


def side_bet_terms(game: Game, bet: SideBet) -> str:
    """What its table does not say: the order of its hands, and what pushes or loses."""
    lines = [(line, pay) for _, line, pay in bet.every_line()]
    ranking, told = bet.pays.ranking, []
    whole = bet.cards_playing(game.deal) >= ranking.cards
    if ranking != game.ranking and whole and any(card_line(line).hand for line, _ in lines):
        if ranking == FIVE_CARD:
            told.append("Its hand is the best five cards, ranked as in ordinary poker.")
        else:
            told.append(ranking_in_words(ranking, f"Its {ranking} hands"))
    seen = number_word(bet.cards_seen(game.deal))
    if any(line.colour for line, _ in lines) and bet.cards_seen(game.deal) > 1:
        told.append(f"A colour is that of {'both' if seen == 'two' else f'all {seen}'} cards.")
    if any(line.suited for line, _ in lines):
        told.append(f"“Of a suit” means at least so many of the {seen} cards.")
    if any(pay == LOSE for _, pay in lines):
        told.append("A line marked “lose” loses, even if a line below it would pay.")
    if bet.if_not_winning is IfNotWinning.PUSH:
        told.append("A hand that reaches a line, and ties or loses, gets its stake back.")
    return sentences(*told)


def side_bet_cards(game: Game, side_bet: SideBet) -> str:
    return side_kind(game, side_bet).describe()


def money_in_words(bet: SideBet) -> str:
    """A side bet's stake, meters and envy; empty if it has no fixed stake."""
    if not bet.stake:
        return ""
    told = [f"{bet.name} costs {format_sum(bet.stake, bet.currency)}."]
    if any(not isinstance(pay, Fraction) for _, pay in bet.pays):
        paid = "a sum or a share of a meter" if bet.meters else "a sum"
        told.append(f"When it wins {paid}, the stake is not returned.")
    told += [
        f"The {meter.name} meter starts at {format_sum(meter.seed, bet.currency)} and gains "
        f"{format_share(meter.contribution)} of every stake."
        for meter in bet.meters
    ]
    if bet.meters:
        told.append(
            "A share is taken out of its meter, and after 100% the house puts the seed back. When "
            "several players hit one meter, smaller shares are paid first, each from what is then "
            "in it, and players who hit the same share divide their total equally."
        )
    if bet.envy:
        told.append(
            f"A winner earns every other player with the bet: {paytable_in_words(bet.envy)}."
        )
    return sentences(*told)


def _after_a_fold(game: Game) -> str:
    if not (lost := lost_on_a_fold(game)):
        return "Side bets stay live whatever else happens."
    others = "Other side bets stay live whatever else happens."
    return sentences(
        f"A fold loses {listing(lost, 'and')}.", others if len(game.side_bets) > len(lost) else ""
    )


def _any_point(game: Game) -> str:
    uses = {bet.uses for bet in game.side_bets if bet.cards.with_board}
    if game.player.rule is not HandRule.V or not uses:
        return ""
    if uses == {Uses.BOTH_HANDS}:
        return "The point that was set does not bind them: the V is set as is best for the bet."
    return "The point that was set does not bind them: the two outer cards may play together."
