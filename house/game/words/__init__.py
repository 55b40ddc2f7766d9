"""A game's rules in plain words. Every screen takes its wording from here."""

from house.game.words.bets import (
    bet_name,
    choice_in_words,
    move_in_words,
    moves_in_words,
)
from house.game.words.dealer import qualifier_in_words
from house.game.words.dealing import order_of_dealing
from house.game.words.phrases import (
    a_hand,
    capital,
    hand_name,
    line_name,
    listing,
    paytable_in_words,
)
from house.game.words.rules import RuleClauses, rule_clauses, rules_in_words
from house.game.words.side_bets import money_in_words, side_bet_cards

__all__ = [
    "RuleClauses",
    "a_hand",
    "bet_name",
    "capital",
    "choice_in_words",
    "hand_name",
    "line_name",
    "listing",
    "money_in_words",
    "move_in_words",
    "moves_in_words",
    "order_of_dealing",
    "paytable_in_words",
    "qualifier_in_words",
    "rule_clauses",
    "rules_in_words",
    "side_bet_cards",
]
