"""The core's conditions, against their plain meaning in the manual."""

import random
import re
from collections import Counter
from itertools import combinations, permutations
from pathlib import Path

import numpy as np
import pytest

from house import InputError, load_game, parse_cards
from house._core import solve as core
from house.cards import DECK
from house.game import Choice, Game, Move, MoveKind, Street
from house.game.deal import HandRule
from house.game.lines import HandLine
from house.game.ranking import Hand
from house.game.strategy.conditions import (
    FORMS,
    Condition,
    all_conditions,
    conditions_met,
    vocabulary,
)
from house.game.strategy.reasons import reason

HOLDEM_V = load_game(Path(__file__).parents[1] / "stored" / "v2" / "game.toml")
DECKS = [DECK, DECK[32:], DECK[::2], DECK[:12] + DECK[-8:]]


def dealt(ranking, board, **player):
    return Game.from_dict(
        {
            "format": 3,
            "name": "Any deal",
            "ranking": ranking,
            "board": board,
            "player": player,
            "dealer": {
                "cards": max(2, player["cards"]) if sum(board.values()) < 5 else 2,
                "hand": "any",
                "shows": 1,
                "qualifies": "always",
            },
        }
    )


OTHER_GAMES = [
    dealt("five-card", {}, cards=5, hand="any"),
    dealt("five-card", {"flop": 1, "turn": 1, "river": 1}, cards=4, hand="any"),
    dealt("five-card", {"flop": 1, "river": 1}, cards=3, hand="any"),
    dealt("four-card", {"flop": 1, "turn": 2, "river": 1}, cards=2, hand="any"),
    dealt("four-card", {"flop": 1, "river": 2}, cards=3, sets_point="flop"),
    dealt("three-card", {"flop": 1, "turn": 1, "river": 2}, cards=2, hand="any"),
    dealt("three-card", {"flop": 2}, cards=3, hand="any"),
]


def meanings(ranking, held, hole, board, up):
    """For each form, whether the cards that play together meet it with the value n."""
    size, cards, point = ranking.cards, (*held, *board), held[0]

    def rows(width):
        return [{(low + step) % 13 for step in range(width)} for low in range(-1, 14 - width)]

    def strength(some):
        return ranking.strength(ranking.best(some))

    def run(some, own, width):
        ranks, through = {card.rank for card in some}, {card.rank for card in own}
        return max([len(row & ranks) for row in rows(width) if row & through], default=0)

    def in_suit(suit, some):
        return [card for card in some if card.suit == suit]

    def suited_run(width):
        return max(run(in_suit(s, cards), in_suit(s, held), width) for s in range(4))

    def at_least(rank, some=held):
        return sum(card.rank >= rank for card in some)

    def to_a_royal():
        top = [card for card in cards if card.rank >= 13 - size]
        return max([len(in_suit(card.suit, top)) for card in held if card in top], default=0)

    def outs():
        unseen = set(DECK) - {*hole, *board, up}
        value = ranking.evaluate(cards)
        return sum(ranking.evaluate((*board, up, card)) > value for card in unseen)

    straights = rows(size)
    mine, boards = {card.rank for card in held}, [card.rank for card in board]
    ranks, top = mine | set(boards), max(boards, default=0)
    suits, board_suits = (Counter(card.suit for card in some) for some in (cards, board))
    straight = any(one <= ranks for one in straights)
    fills = 0 if straight else sum(any(s <= ranks | {r} for s in straights) for r in range(13))
    pockets = {a.rank for a, b in combinations(held, 2) if a.rank == b.rank}
    paired = mine & set(boards)
    hidden, own = pockets | paired, mine - set(boards)
    own_run = max([len(s & ranks) for s in straights if len(own & s) == 2], default=0)
    flush_draw = size - 1 in suits.values()
    points = sum(2 if card.rank >= 9 else 1 if card.rank >= 4 else 0 for card in cards)
    return {
        "pocket pair": lambda n: pockets,
        "suited": lambda n: len({card.suit for card in held}) == 1,
        "connected": lambda n: run(held, held, len(held)) == len(held),
        "one gap or less": lambda n: (
            run(held, held, len(held) + 1) == len(held) or (len(held) == 2 and mine == {0, 11})
        ),
        "{rank} or higher": lambda n: max(mine) >= n,
        "both {rank} or higher": lambda n: min(mine) >= n,
        "point {rank} or higher": lambda n: point.rank >= n,
        "hole {range}": lambda n: any(n.holds(two) for two in combinations(held, 2)),
        "pairs board": lambda n: paired,
        "pairs board with {rank} or higher": lambda n: any(rank >= n for rank in paired),
        "point pairs board": lambda n: point.rank in boards,
        "hidden pair": lambda n: hidden,
        "hidden pair of {ranks} or better": lambda n: any(rank >= n for rank in hidden),
        "top pair": lambda n: top in mine,
        "bottom pair or better": lambda n: any(rank >= min(boards) for rank in hidden),
        "overpair": lambda n: any(rank > top for rank in pockets),
        "underpair": lambda n: any(rank < min(boards) for rank in pockets),
        "overcard": lambda n: max(mine) > top,
        "two overcards": lambda n: at_least(top + 1) >= 2,
        "straight or flush": lambda n: straight or max(suits.values()) >= size,
        "beats board": lambda n: strength(cards)[0] > strength(board)[0],
        "{hand} or better": lambda n: ranking.reaches(cards, n),
        "best hand": lambda n: all(
            strength(cards) >= strength((*two, *board)) for two in combinations(hole, 2)
        ),
        "one card {rank} or higher": lambda n: at_least(n, cards) >= 1,
        "two cards {rank} or higher": lambda n: at_least(n, cards) >= 2,
        "three cards {rank} or higher": lambda n: at_least(n, cards) >= 3,
        "four cards {rank} or higher": lambda n: at_least(n, cards) >= 4,
        "five cards {rank} or higher": lambda n: at_least(n, cards) >= 5,
        "{points} or more": lambda n: points >= n,
        "straight draw": lambda n: fills >= 1,
        "open-ended draw": lambda n: fills >= 2,
        "gutshot": lambda n: fills == 1,
        "straight draw or straight": lambda n: straight or fills >= 1,
        "open-ended draw or straight": lambda n: straight or fills >= 2,
        "both cards in four to a straight": lambda n: own_run >= 4,
        "both cards in three to a straight": lambda n: own_run >= 3,
        "three to a straight": lambda n: run(cards, held, size) >= 3,
        "three to a straight with one gap or less": lambda n: run(cards, held, 4) >= 3,
        "three to a straight with no gaps": lambda n: run(cards, held, 3) == 3,
        "four to a straight": lambda n: run(cards, held, 5) >= 4,
        "flush draw": lambda n: flush_draw,
        "flush draw with {rank} or higher": lambda n: any(
            suits[card.suit] == size - 1 and card.rank >= n for card in held
        ),
        "three to a flush": lambda n: any(
            suits[suit] == 3 and len(in_suit(suit, held)) >= 2 for suit in suits
        ),
        "four to a flush": lambda n: 4 in suits.values(),
        "draw": lambda n: fills >= 1 or flush_draw,
        "strong draw": lambda n: fills >= 2 or flush_draw,
        "three to a straight flush": lambda n: suited_run(size) >= 3,
        "three to a straight flush with one gap or less": lambda n: suited_run(4) >= 3,
        "three to a straight flush with no gaps": lambda n: suited_run(3) == 3,
        "four to a straight flush": lambda n: suited_run(5) >= 4,
        "four to a straight flush with no gaps": lambda n: suited_run(4) == 4,
        "three to a royal flush": lambda n: to_a_royal() >= 3,
        "four to a royal flush": lambda n: to_a_royal() >= 4,
        "paired board": lambda n: len(set(boards)) < len(boards),
        "trips on board": lambda n: max(Counter(boards).values()) >= 3,
        "one-suit board": lambda n: len(board_suits) == 1,
        "{count} of a suit on board": lambda n: max(board_suits.values()) >= n,
        "{count} to a straight on board": lambda n: any(len(s & {*boards}) >= n for s in straights),
        "{rank} or higher on board": lambda n: top >= n,
        "fewer than {outs} dealer outs": lambda n: outs() < n,
        "dealer shows {rank} or higher": lambda n: up.rank >= n,
        "dealer pairs hole card": lambda n: up.rank in mine,
        "card above dealer": lambda n: max(mine) > up.rank,
        "two cards above dealer": lambda n: at_least(up.rank + 1) >= 2,
        "{many} cards above dealer": lambda n: at_least(up.rank + 1) >= n,
        "pair above dealer": lambda n: any(rank > up.rank for rank in hidden),
        "pair as high as dealer": lambda n: any(rank >= up.rank for rank in hidden),
        "dealer pairs board": lambda n: up.rank in boards,
        "{count} of dealer suit on board": lambda n: board_suits[up.suit] >= n,
    }


def random_questions(rng, game):
    """A street's cards, and some conditions that can be asked there, with hands near those held."""
    street = rng.choice(game.board.streets)
    held, face_up = game.player.cards, game.board.size_on(street)
    cards = rng.sample(rng.choice([*DECKS, DECK[-24::2]]), held + 1 + face_up)
    hole, up, board = cards[:held], cards[held], cards[held + 1 :]
    kind, ranks = game.ranking.best([*hole[: game.player.rule.playing(held)], *board])
    near = [Hand(kind, ranks), Hand(kind, ranks[:2]), Hand(kind, (*ranks, 1)[:5])]
    every = [one for one in EVERY if one.form.slot is None or rng.random() < 0.1]
    every += [Condition.of_hand(HandLine.of_hand(hand)) for hand in near]
    return hole, board, up, [one for one in every if not one.unaskable(game, street)]


EVERY = [*all_conditions(), *[Condition.parse("hole 77+, A2s+, KdQc")] * 5]


def test_every_condition_means_what_the_manual_says():
    rng, answers = random.Random(1), Counter()
    for game in [HOLDEM_V] * 250 + OTHER_GAMES * 60:
        hole, board, up, asked = random_questions(rng, game)
        met = conditions_met(game, asked + [~one for one in asked], hole, board, [up])
        holdings = [hole] if game.player.rule is HandRule.ANY else permutations(hole, 2)
        hands = [(held[0], meanings(game.ranking, held, hole, board, up)) for held in holdings]
        for one in asked:
            meeting = {first for first, hand in hands if hand[one.form.text](one.value)}
            for point, found in met.items():
                holds = bool(meeting) if point is None else point in meeting
                assert (one in found, ~one in found) == (holds, not holds), (one, hole, board, up)
                answers[one.form, holds] += 1
    assert [form.text for form in FORMS if not answers[form, True] * answers[form, False]] == []


def test_the_holdem_solver_asks_them_in_the_same_way():
    rng = random.Random(2)
    for _ in range(150):
        hole, board, up, asked = random_questions(rng, HOLDEM_V)
        asked = rng.sample(asked, min(len(asked), 64))
        met = conditions_met(HOLDEM_V, asked, hole, board, [up])
        for_core = [one.for_core(HOLDEM_V) for one in asked]
        (facts,) = core.facts(for_core, np.array([[*hole, up, *board]]), hole_cards=3, shown=True)
        for bits, point in zip(facts.tolist(), [*hole, None], strict=True):
            assert {one for n, one in enumerate(asked) if bits >> n & 1} == met[point]


@pytest.mark.parametrize(
    ("preset", "street", "typed", "why"),
    [
        ("caribbean-stud", "preflop", "top pair", "needs a board, and the game has none"),
        ("caribbean-stud", "preflop", "flush draw", "once all cards are out"),
        ("caribbean-stud", "preflop", "gutshot", "once all cards are out"),
        ("caribbean-stud", "preflop", "both ten or higher", "the player has five"),
        ("three-card-poker", "preflop", "two pair or better", "the three-card ranking lacks"),
        ("three-card-poker", "preflop", "A-K-J-8-3 high", "the three-card ranking lacks"),
        ("three-card-poker", "preflop", "three to a flush", "three cards make a hand"),
        ("let-it-ride", "preflop", "four to a flush", "needs four cards, and only three"),
        ("let-it-ride", "flop", "paired board", "needs two board cards"),
        ("let-it-ride", "flop", "dealer shows ace", "has no dealer"),
        ("ultimate-texas-holdem", "preflop", "flush draw", "needs the board"),
        ("ultimate-texas-holdem", "river", "best hand", "needs a point"),
        ("double-holdem", "flop", "best hand", "only on the river"),
    ],
)
def test_a_condition_that_means_nothing_gets_the_reason(preset, street, typed, why):
    assert why in Condition.parse(typed).unaskable(load_game(preset), Street[street.upper()])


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
        ("Q-6-4 or better", "Q-6-4 high or better"),
        ("a-k-j-8-3 high", "A-K-J-8-3 high or better"),
        ("Outside straight draw", "open-ended draw"),
        ("an inside straight draw", "gutshot"),
        ("at least 4 points", "4 points or more"),
        ("2 cards 10+", "two cards ten or higher"),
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
    manual = (Path(__file__).parents[2] / "docs" / "formats" / "strategy.md").read_text("utf-8")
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


@pytest.mark.parametrize(
    ("preset", "hole", "board", "shown", "size", "words"),
    [
        ("three-card-poker", "Qc 6d 3h", "", "", 0, "fold with only Q-6-3 high"),
        ("three-card-poker", "Ah Kh Qh", "", "", 1, "bet 1 with a mini royal"),
        ("crazy-4-poker", "2c 3d 4h 5s 5c", "", "", 1, "bet 1 with a straight"),
        (
            "caribbean-stud",
            "Ac Kd 7h 4h 2h",
            "",
            "7s",
            2,
            "bet 2 with A-K-7-4-2 high and a card of the dealer's rank",
        ),
        ("let-it-ride", "9c 9d 2h", "", "", 0, "take it back with only a pair of nines"),
        (
            "let-it-ride",
            "Jc Qc Ac",
            "",
            "",
            1,
            "let it ride with ace high and three to a royal flush",
        ),
        ("mississippi-stud", "6c 5c", "", "", 1, "bet 1 with six high and suited cards"),
        (
            "mississippi-stud",
            "6c 5c",
            "7d 8h",
            "",
            3,
            "bet 3 with eight high and an open-ended draw",
        ),
    ],
)
def test_reasons_in_other_games(preset, hole, board, shown, size, words):
    game, board = load_game(preset), parse_cards(board)
    street = game.board.street_with(len(board))
    kind = MoveKind.BET if size else MoveKind(game.raises.decisions[street].otherwise)
    choice = Choice(Move(street, kind, size))
    assert reason(game, choice, parse_cards(hole), board, None, parse_cards(shown)) == words
