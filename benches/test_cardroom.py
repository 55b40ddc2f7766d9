"""The hand engine beside PokerKit on the same hands, and the computer players' speed and skill."""

import random
import time
from functools import partial

import pytest
from pokerkit import Automation, HandHistory, Mode, NoLimitTexasHoldem

from house.cardroom import (
    Action,
    ActionKind,
    Betting,
    Hand,
    Positions,
    Rules,
    Variant,
    computer_player,
)
from house.cardroom.dealing import stacked_deck
from house.cardroom.events import PlayerActed
from house.cardroom.match import play_match
from house.cardroom.phh import replay_text, write_hand
from house.cardroom.phh.notation import parse_step
from house.shuffle import shuffled_deck

HANDS = 1000
BIG_BLIND = 120  # with blinds and bets in sixties, six players split any pot evenly
NO_LIMIT = Rules(big_blind=BIG_BLIND, game=Variant.TEXAS_HOLDEM, betting=Betting.NO_LIMIT)
BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}


@pytest.fixture(scope="module")
def hands():
    """Six-handed no-limit Texas Hold'em, as the quick players play it."""
    played = []
    players = ["quick", "tight-quick", "wild-quick", "loose-quick", "quick", "tight-quick"]
    play_match(players, NO_LIMIT, hands=HANDS, seed=1, on_hand=lambda _, hand: played.append(hand))
    return played


@pytest.fixture(scope="module")
def phhs(hands):
    return "".join(write_hand(hand, number=number) for number, hand in enumerate(hands, 1))


def actions_of(hand):
    acted = [event for event in hand.events if isinstance(event, PlayerActed)]
    return [
        Action(e.move, e.total if e.move in (ActionKind.BET, ActionKind.RAISE) else 0)
        for e in acted
    ]


def final_stacks(hands):
    return [list(hand.stacks.values()) for hand in hands]


def test_pokerkit_engine(measure, hands):
    game = NoLimitTexasHoldem(
        tuple(set(Automation) - BY_HAND),
        True,
        0,
        (BIG_BLIND // 2, BIG_BLIND),
        BIG_BLIND,
        mode=Mode.TOURNAMENT,
    )

    def written(cards):
        return "".join(map(str, cards))

    def play(stacks, holes, streets, actions):
        state, streets = game(stacks, len(stacks)), iter(streets)
        for cards in holes:
            state.deal_hole(cards)
        for move, amount, _ in actions:
            if amount:
                state.complete_bet_or_raise_to(amount)
            elif move is ActionKind.FOLD:
                state.fold()
            else:
                state.check_or_call()
            while state.card_burning_status:
                state.burn_card("??")
                state.deal_board(next(streets))
        return state.stacks

    scripts = [
        (
            list(hand.starting_stacks.values()),
            [written(cards) for cards in hand.holes.values()],
            [written(cards) for cards in (hand.board[:3], hand.board[3:4], hand.board[4:])],
            actions_of(hand),
        )
        for hand in hands
    ]
    stacks = measure(
        "PokerKit, playing hands", lambda: [play(*s) for s in scripts], hands=HANDS, rounds=3
    )
    assert stacks == final_stacks(hands)


def test_engine(measure, hands):
    def play(stacks, positions, deck, actions):
        hand = Hand(NO_LIMIT, stacks, positions, deck)
        for action in actions:
            hand.act(action)
        return list(hand.stacks.values())

    scripts = [
        (h.starting_stacks, h.positions, stacked_deck(h.holes.values(), h.board), actions_of(h))
        for h in hands
    ]
    stacks = measure(
        "hand engine",
        lambda: [play(*script) for script in scripts],
        hands=HANDS,
        versus={"PokerKit, playing hands": 20},
    )
    assert stacks == final_stacks(hands)


def test_pokerkit_replay(measure, hands, phhs):
    def replay():
        return [list(history)[-1].stacks for history in HandHistory.loads_all(phhs)]

    assert measure("PokerKit, replaying PHH", replay, hands=HANDS, rounds=3) == final_stacks(hands)


def test_replay(measure, phhs):
    def replay():
        parse_step.cache_clear()
        return replay_text(phhs)

    report = measure("replaying PHH", replay, hands=HANDS, versus={"PokerKit, replaying PHH": None})
    assert (report.hands, report.unchecked, report.mismatches) == (HANDS, 0, [])


@pytest.mark.parametrize(("name", "within"), [("expert", 50e-3), ("quick", 0.5e-3)])
def test_slowest_decision(measure, name, within):
    """Of every turn in some hands at tables of 2, 6 and 10, in both games and both structures."""
    rng, views = random.Random(1), []
    player = computer_player(name, rng)
    for rules in (Rules(big_blind=20, game=g, betting=b) for g in Variant for b in Betting):
        for seats in (2, 6, 10) * 3:
            stacks = dict.fromkeys(range(seats), 2000)
            hand = Hand(rules, stacks, Positions.first(stacks, 0), shuffled_deck(rng))
            others = computer_player(rng.choice(["wild-quick", "loose-quick", "always-raise"]), rng)
            while not hand.finished and len(hand.events) < 100:
                views.append(hand.view(hand.to_act))
                hand.act(others.act(views[-1]))

    def seconds(view):
        start = time.perf_counter()
        player.act(view)
        return time.perf_counter() - start

    slowest = max(views, key=lambda view: min(seconds(view) for _ in range(3)))
    measure(f"{name} player, slowest decision", partial(player.act, slowest), within=within)


@pytest.mark.parametrize("betting", list(Betting))
@pytest.mark.parametrize("game", list(Variant))
@pytest.mark.parametrize(
    ("opponent", "hands", "errors"),
    [
        ("always-call", 800, 4),
        ("always-raise", 800, 4),
        ("random", 1500, 4),
        ("loose", 2500, 2),
    ],
)
def test_the_expert_wins(opponent, hands, errors, game, betting, capsys):
    rules = Rules(big_blind=20, game=game, betting=betting)
    mean, error = play_match(["expert", opponent], rules, hands=hands, seed=1).win_rates[0]
    with capsys.disabled():
        print(
            f"\nexpert against {opponent}, {betting} {game}: {mean:+.0f} ± {error:.0f} big blinds"
            f" per 100 hands, {mean / error:.1f} standard errors in {hands:,} hands",
            end=" ",
        )
    assert mean > errors * error
