"""The core's conditions, against their plain meaning in the manual."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from house import InputError, evaluate, load_game, parse_cards
from house.cards import DECK, Category
from house.game import Choice, Move, MoveKind, Street
from house.game.strategy.conditions import (
    FORMS,
    Condition,
    all_conditions,
    conditions_met,
    vocabulary,
)
from house.game.strategy.reasons import reason

STRAIGHTS = [{12, 0, 1, 2, 3}, *(set(range(low, low + 5)) for low in range(9))]


def kind_of_hand(cards):
    if len(cards) >= 5:
        return evaluate(cards).category
    copies = sorted(Counter(card.rank for card in cards).values(), reverse=True)
    kinds = {4: Category.FOUR_OF_A_KIND, 3: Category.THREE_OF_A_KIND, 1: Category.HIGH_CARD}
    return kinds.get(copies[0], Category.TWO_PAIR if copies[1:2] == [2] else Category.PAIR)


def meanings(point, other, board, up, unseen):
    """For each form, whether one hand meets it with the value n."""
    two, cards = (point, other), (point, other, *board)
    mine, boards = {card.rank for card in two}, [card.rank for card in board]
    ranks, top = mine | set(boards), max(boards)
    suits, board_suits = (Counter(card.suit for card in some) for some in (cards, board))
    straight = any(one <= ranks for one in STRAIGHTS)
    fills = 0 if straight else sum(any(s <= ranks | {r} for s in STRAIGHTS) for r in range(13))
    pocket, paired = point.rank == other.rank, mine & set(boards)
    hidden = mine if pocket else paired
    value = evaluate(cards)
    own = mine - set(boards)
    own_run = max([len(s & ranks) for s in STRAIGHTS if len(own & s) == 2], default=0)
    suited_run = max(
        sum(card.suit == held.suit and card.rank in one for card in cards)
        for held in two
        for one in STRAIGHTS
        if held.rank in one
    )
    return {
        "pocket pair": lambda n: pocket,
        "suited": lambda n: point.suit == other.suit,
        "connected": lambda n: abs(point.rank - other.rank) == 1 or mine == {0, 12},
        "{rank} or higher": lambda n: max(mine) >= n,
        "both {rank} or higher": lambda n: min(mine) >= n,
        "point {rank} or higher": lambda n: point.rank >= n,
        "hole {range}": lambda n: n.holds(two),
        "pairs board": lambda n: paired,
        "pairs board with {rank} or higher": lambda n: any(rank >= n for rank in paired),
        "point pairs board": lambda n: point.rank in boards,
        "hidden pair": lambda n: hidden,
        "hidden pair of {ranks} or better": lambda n: any(rank >= n for rank in hidden),
        "top pair": lambda n: top in mine,
        "overpair": lambda n: pocket and point.rank > top,
        "overcard": lambda n: max(mine) > top,
        "two overcards": lambda n: min(mine) > top,
        "straight or flush": lambda n: straight or max(suits.values()) >= 5,
        "beats board": lambda n: value.category > kind_of_hand(board),
        "{hand} or better": lambda n: value >= n.lowest_value,
        "straight draw": lambda n: fills >= 1,
        "open-ended draw": lambda n: fills >= 2,
        "three to a straight": lambda n: any(len(s & ranks) >= 3 and s & mine for s in STRAIGHTS),
        "flush draw": lambda n: 4 in suits.values(),
        "flush draw with {rank} or higher": lambda n: any(
            suits[card.suit] == 4 and card.rank >= n for card in two
        ),
        "three to a flush": lambda n: point.suit == other.suit and board_suits[point.suit] == 1,
        "draw": lambda n: fills >= 1 or 4 in suits.values(),
        "strong draw": lambda n: fills >= 2 or 4 in suits.values(),
        "three to a straight flush": lambda n: suited_run >= 3,
        "four to a straight flush": lambda n: suited_run >= 4,
        "one gap or less": lambda n: abs(point.rank - other.rank) in (1, 2, 11, 12),
        "bottom pair or better": lambda n: any(rank >= min(boards) for rank in hidden),
        "straight draw or straight": lambda n: straight or fills >= 1,
        "open-ended draw or straight": lambda n: straight or fills >= 2,
        "both cards in four to a straight": lambda n: own_run >= 4,
        "both cards in three to a straight": lambda n: own_run >= 3,
        "paired board": lambda n: len(set(boards)) < len(boards),
        "trips on board": lambda n: max(Counter(boards).values()) >= 3,
        "one-suit board": lambda n: len(board_suits) == 1,
        "{count} of a suit on board": lambda n: max(board_suits.values()) >= n,
        "{count} to a straight on board": lambda n: any(len(s & {*boards}) >= n for s in STRAIGHTS),
        "{rank} or higher on board": lambda n: top >= n,
        "fewer than {outs} dealer outs": lambda n: (
            sum(evaluate((*board, up, card)) > value for card in unseen) < n
        ),
        "dealer shows {rank} or higher": lambda n: up.rank >= n,
        "dealer pairs hole card": lambda n: up.rank in mine,
        "card above dealer": lambda n: max(mine) > up.rank,
        "two cards above dealer": lambda n: min(mine) > up.rank,
        "dealer pairs board": lambda n: up.rank in boards,
        "{count} of dealer suit on board": lambda n: board_suits[up.suit] >= n,
    }


def test_every_condition_means_what_the_manual_says():
    rng, answers = random.Random(1), Counter()
    game = load_game(Path(__file__).parents[1] / "stored" / "v2" / "game.toml")
    every = [*all_conditions(), Condition.parse("hole 77+, A2s+, KdQc")]
    for _ in range(400):
        street = rng.choice([Street.FLOP, Street.TURN, Street.RIVER])
        deck = rng.choice([DECK, DECK[32:], DECK[::2], DECK[:12] + DECK[-8:]])
        *hole, up = (cards := rng.sample(deck, 4 + street.board_size))[:4]
        asked = [one for one in every if not one.unaskable(game, street)]
        asked = [one for one in asked if one.form.slot is None or rng.random() < 0.2]
        met = conditions_met(game, asked + [~one for one in asked], hole, cards[4:], [up])
        unseen = set(DECK) - set(cards)
        for point in hole:
            hands = [
                meanings(point, other, cards[4:], up, unseen) for other in hole if other != point
            ]
            for one in asked:
                holds = any(hand[one.form.text](one.value) for hand in hands)
                assert (one in met[point], ~one in met[point]) == (holds, not holds), (one, cards)
                answers[one.form, holds] += 1
        assert met[None] >= {one for point in hole for one in met[point] if not one.negated}
    assert len(answers) == 2 * len(FORMS)


def test_every_condition_reads_back_and_has_words():
    for one in all_conditions():
        assert Condition.parse(str(one)) == one == ~Condition.parse(str(~one))
        assert one.in_words() != (~one).in_words() and "{" not in (~one).in_words()


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Flush-Draw", "flush draw"),
        ("a pocket_pair", "pocket pair"),
        ("Q+", "queen or higher"),
        ("a Queen or better", "queen or higher"),
        ("an ace", "ace or higher"),
        ("A or higher", "ace or higher"),
        ("10 or higher", "ten or higher"),
        ("no straight draw", "not straight draw"),
        ("pairs the board", "pairs board"),
        ("2 overcards", "two overcards"),
        ("trips", "three of a kind or better"),
        ("jacks or better", "a pair of jacks or better"),
        ("less than 9 dealer outs", "fewer than 9 dealer outs"),
        ("NOT hole 33+ a2+", "not hole 33+, A2+"),
    ],
)
def test_conditions_as_people_type_them(typed, plain):
    assert Condition.parse(typed) == Condition.parse(plain)


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("flush drw", "flush draw"),
        ("kng or higher", "king or higher"),
        ("AKs, 77+", "hole 77+, AKs"),
    ],
)
def test_an_unknown_condition_gets_the_nearest(typed, nearest):
    with pytest.raises(InputError, match=re.escape(f"did you mean '{nearest}'?")):
        Condition.parse(typed)


def test_the_manual_lists_every_condition():
    manual = (Path(__file__).parents[2] / "docs" / "strategy.md").read_text("utf-8")
    assert "".join(f"| `{text}` | {meaning} |\n" for text, meaning in vocabulary()) in manual


BET, FOLD = Move(Street.FLOP, MoveKind.BET, 2), Move(Street.FLOP, MoveKind.FOLD)


@pytest.mark.parametrize(
    ("hole", "board", "move", "point", "words"),
    [
        ("9c 4c Kd", "Kc 7c 2h", BET, "9c", "point 9♣ keeps top pair and a flush draw"),
        ("9c 4c 7d", "Kc 7c 2h", BET, "9c", "point 9♣ keeps a pair and a flush draw"),
        ("Qc 4d 8h", "Ks Kd 2s", BET, "Qc", "point Q♣ keeps the queen in both hands"),
        ("9c 4d 3h", "Ks Qd 7s", FOLD, None, "fold with only nine high"),
        (
            "Ac Kc",
            "",
            Move(Street.PREFLOP, MoveKind.BET, 4),
            None,
            "bet 4 with ace high, suited cards and connected cards",
        ),
    ],
)
def test_reasons(hole, board, move, point, words):
    game = load_game("double-holdem" if board else "ultimate-texas-holdem")
    choice = Choice(move, point and parse_cards(point)[0])
    assert reason(game, choice, parse_cards(hole), parse_cards(board)) == words
