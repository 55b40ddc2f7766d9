"""The engine against PokerKit, turn by turn, steering round the rules on which they differ."""

import random
import warnings
from itertools import pairwise

import pytest
from pokerkit import (
    Automation,
    BettingStructure,
    Deck,
    HandHistory,
    Mode,
    Opening,
    StandardHighHand,
    State,
    Street,
)

from house.cardroom import Action, ActionKind, Betting, Hand, Positions, Rules, Variant
from house.cardroom.events import PlayerActed
from house.cardroom.phh import replay_text, write_hand
from house.shuffle import shuffled_deck
from tests.cardroom.helpers import events_of, random_action, stacks_of

HANDS = 300
UNIT = 2520  # any ten players can share it, so there are no odd chips and merged pots split alike
BIG_BLIND = 4 * UNIT
AUTOMATIC = tuple(
    set(Automation) - {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
)


def new_hand(rng, betting):
    ante, tournament = rng.choice([0, UNIT]), rng.random() < 0.5
    rules = Rules(
        big_blind=BIG_BLIND,
        game=Variant.TEXAS_HOLDEM,
        betting=betting,
        ante=ante,
        open_all_in=tournament,
    )
    seats = range(1, rng.randint(2, 10) + 1)
    stacks = {seat: UNIT * rng.randint(1, rng.choice([12, 40, 150])) for seat in seats}
    positions = Positions.first(seats, len(seats))
    stacks[positions.big_blind] += BIG_BLIND  # never short
    return Hand(rules, stacks, positions, shuffled_deck(rng))


def oracle_for(hand):
    fixed = hand.rules.betting is Betting.FIXED_LIMIT
    stakes = [BIG_BLIND] * 2 + [BIG_BLIND * (1 + fixed)] * 2
    caps = [3, 4, 4, 4] if fixed else [None] * 4
    streets = tuple(
        Street(
            bool(board), () if board else (False, False), board, False, Opening.POSITION, stake, cap
        )
        for board, stake, cap in zip([0, 3, 1, 1], stakes, caps, strict=True)
    )
    state = State(
        AUTOMATIC,
        Deck.STANDARD,
        (StandardHighHand,),
        streets,
        BettingStructure.FIXED_LIMIT if fixed else BettingStructure.NO_LIMIT,
        True,
        hand.rules.ante,
        (BIG_BLIND // 2, BIG_BLIND),
        0,
        list(hand.starting_stacks.values()),
        len(hand.seats),
        mode=Mode.TOURNAMENT,
    )
    for cards in hand.holes.values():
        state.deal_hole("".join(map(str, cards)))
    return state


def catch_up(state, hand):
    """Deal the board, and take the check that PokerKit gives a player alone against all-ins."""
    while True:
        if state.can_burn_card("??"):
            state.burn_card("??")
            dealt = len(state.board_cards)
            state.deal_board("".join(map(str, hand.board[dealt : dealt + 1 if dealt else 3])))
        elif hand.finished and state.checking_or_calling_amount == 0:
            assert (
                sum(
                    live and stack > 0
                    for live, stack in zip(state.statuses, state.stacks, strict=True)
                )
                == 1
            )
            state.check_or_call()
        else:
            return


def steered_action(hand, rng):
    """A random action, but no short all-in in limit, nor as a round's first bet."""
    options = hand.options
    action = random_action(options, rng)
    if action.move is ActionKind.FOLD and not options.can_fold:
        return Action.check()
    if action.move is not ActionKind.RAISE:
        return action
    raises = [
        event.total
        for event in events_of(hand, PlayerActed)
        if event.street is hand.street and event.move in (ActionKind.BET, ActionKind.RAISE)
    ]
    levels = [0 if hand.board else BIG_BLIND, *raises, action.amount // UNIT * UNIT]
    *earlier, added = [high - low for low, high in pairwise(levels)]
    full = max([hand.rules.stake(hand.street), *earlier])
    may_be_short = hand.rules.betting is Betting.NO_LIMIT and earlier
    return Action.raise_to(levels[-1]) if added >= full or may_be_short else Action.call()


@pytest.mark.parametrize("betting", list(Betting))
def test_turns_options_and_stacks_agree_on_random_hands_with_unequal_stacks(betting):
    rng = random.Random(betting)
    for _ in range(HANDS):
        hand = new_hand(rng, betting)
        state = oracle_for(hand)
        catch_up(state, hand)
        while not hand.finished:
            options = hand.options
            assert (hand.to_act - 1, options.to_call, options.min_raise, options.max_raise) == (
                state.actor_index,
                state.checking_or_calling_amount,
                state.min_completion_betting_or_raising_to_amount or 0,
                state.max_completion_betting_or_raising_to_amount or 0,
            ), hand.events
            assert (stacks_of(hand), hand.pot) == (state.stacks, state.total_pot_amount)
            action = steered_action(hand, rng)
            hand.act(action)
            if action.move is ActionKind.RAISE:
                state.complete_bet_or_raise_to(action.amount)
            elif action.move is ActionKind.FOLD:
                state.fold()
            else:
                state.check_or_call()
            catch_up(state, hand)
        assert not state.status
        assert stacks_of(hand) == state.stacks


@pytest.mark.parametrize("betting", list(Betting))
def test_pokerkit_reads_our_histories_and_we_read_its(betting):
    rng = random.Random(betting)
    for _ in range(HANDS // 3):
        hand = new_hand(rng, betting)
        while not hand.finished:
            hand.act(steered_action(hand, rng))
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            history = HandHistory.loads(write_hand(hand, names={1: 'Zoë "Z" O\'Neil'}))
            *_, state = history
        assert state.stacks == stacks_of(hand), write_hand(hand)
        theirs = HandHistory.from_game_state(
            history.create_game(), state, finishing_stacks=state.stacks, ante_trimming_status=True
        )
        report = replay_text(theirs.dumps())
        assert (report.hands, report.unchecked, report.mismatches) == (1, 0, []), theirs.dumps()
