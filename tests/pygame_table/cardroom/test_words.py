"""What the message area says of hands whose cards are known."""

from house.cardroom import Action, Betting, Hand, Positions, Rules, Variant
from house.cardroom.dealing import stacked_deck
from house.cardroom.events import Awarded
from house.cards import parse_cards
from pygame_table.cardroom import words

NAMES = {1: "You", 2: "Fox", 3: "Owl", 4: "Bear"}


def played(stacks, holes, actions):
    seats = dict(enumerate(stacks, 1))
    deck = stacked_deck(list(map(parse_cards, holes)), parse_cards("2c 7h 9d 3s Jc"))
    rules = Rules(
        big_blind=10, game=Variant.TEXAS_HOLDEM, betting=Betting.NO_LIMIT, open_all_in=True
    )
    hand = Hand(rules, seats, Positions.first(seats, len(seats)), deck)
    for action in actions:
        hand.act(Action.parse(action))
    return hand


def result(hand):
    return str(words.result(hand.view(1), NAMES, hand.starting_stacks)).splitlines()


def test_a_split_main_pot_and_side_pots_name_each_winner_with_their_net():
    hand = played(
        [50, 100, 200, 200], ["AsAh", "AdAc", "KsKh", "QsQh"], ["raise 200", *["call"] * 3]
    )
    assert result(hand) == [
        "You and Fox split 200 from the main pot with a pair of aces",
        "Fox Pair of aces · 250 from 2 pots +150",
        "You Pair of aces · 100 from the main pot +50",
        "Owl Pair of kings · 200 from side pot 2 0",
    ]


def test_one_winner_of_every_pot_is_told_as_one_win():
    hand = played([50, 100, 100], ["QsQh", "9s9h", "KsKh"], ["raise 100", "call", "call"])
    assert result(hand) == [
        "Fox wins 250 with three of a kind, nines",
        "Fox Three of a kind, nines +150",
        "You Pair of queens −50",
    ]


def test_an_uncontested_win_is_told_in_order_and_names_no_cards():
    hand = played([100, 100, 100], ["QsQh", "9s9h", "KsKh"], ["raise 30", "fold", "fold"])
    told = [words.narrate(event, NAMES, hand.view(1)) for event in hand.events]
    assert list(filter(None, told)) == [
        "You post the small blind of 5",
        "Fox posts the big blind of 10",
        "Owl raises to 30",
        "You fold",
        "Fox folds",
        "Owl takes back 20, uncalled",
    ]
    assert result(hand) == ["Owl wins 25", "Owl Everyone else folded +15", "You Folded −5"]


def test_the_person_takes_a_pot_since_only_a_gain_is_called_a_win():
    assert words.pot_verdict([Awarded(1, 300, 0)], {1: "You"}, several_pots=False) == "You take 300"
