"""A game's rules in plain words. Every screen takes its wording from here."""

from house.game.words.dealer import qualifier_in_words
from house.game.words.dealing import order_of_dealing
from house.game.words.phrases import a_hand, capital, line_name, listing, paytable_in_words
from house.game.words.rules import (
    RuleClauses,
    money_in_words,
    rule_clauses,
    rules_in_words,
    side_bet_cards,
)

__all__ = [
    "RuleClauses",
    "a_hand",
    "capital",
    "line_name",
    "listing",
    "money_in_words",
    "order_of_dealing",
    "paytable_in_words",
    "qualifier_in_words",
    "rule_clauses",
    "rules_in_words",
    "side_bet_cards",
]
