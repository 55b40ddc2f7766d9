"""The engine against PokerKit, turn by turn, steering round the rules on which they differ."""

import random
import tomllib
import warnings
from decimal import Decimal
from itertools import pairwise

import pytest
from pokerkit import (
    Automation,
    BettingStructure,
    Deck,
    FixedLimitTexasHoldem,
    HandHistory,
    Mode,
    NoLimitTexasHoldem,
    Opening,
    StandardHighHand,
    State,
    Street,
)

from house.cardroom import Action, ActionKind, Betting, Hand, Positions, Rules, Variant
from house.cardroom.events import Awarded, PlayerActed
from house.cardroom.phh import replay_text, write_hand
from house.shuffle import shuffled_deck
from tests.cardroom.helpers import (
    events_of,
    make_hand,
    play,
    play_at_random,
    random_action,
    random_hand,
    stacks_of,
)

HANDS = 150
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


def stacks_by_pokerkit(text):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "There is no reason for this player to fold")
        *_, state = HandHistory.loads(text)
    assert not state.status, text
    return state.stacks


@pytest.mark.parametrize(
    ("stacks", "absent", "actions"),
    [
        ([5, 1000, 1000], [1], "raise 60, fold"),
        ([1000, 5, 1000], [2], "raise 60, fold"),
        ([1000, 1000, 5], [1, 2], "call"),
    ],
)
def test_pokerkit_replays_an_absent_player_who_has_no_turn(stacks, absent, actions):
    hand = play(make_hand(stacks, big_blind=20, absent=absent), actions)
    assert stacks_by_pokerkit(write_hand(hand)) == stacks_of(hand)


def test_only_our_own_replay_is_exact_when_a_short_big_blind_is_called():
    """PHH cannot say that the caller owes 20. A straddle would, but none was posted."""
    hand = play(make_hand([1000, 5, 1000], big_blind=20, absent=[2]), "call, raise 60, fold")
    text = write_hand(hand)
    report = replay_text(text)
    assert (report.hands, report.unchecked, report.mismatches) == (1, 0, [])
    assert tomllib.loads(text)["blinds_or_straddles"] == [10, 20, 0]
    assert (stacks_of(hand)[2], stacks_by_pokerkit(text)[2]) == (980, 990)


def raises_a_short_all_in(hand):
    """In fixed limit PokerKit has no half-bet rule, so there is no way to write this for it."""
    raises = [e for e in events_of(hand, PlayerActed) if e.move in ("bet", "raise")]
    return hand.rules.betting is Betting.FIXED_LIMIT and any(
        one.all_in and one.street is later.street for one, later in pairwise(raises)
    )


def owes_more_than_was_posted(hand):
    """PokerKit asks callers for no more than the blinds came to, unless the small blind pays."""
    big = hand.positions.big_blind
    payers = [e.seat for e in events_of(hand, PlayerActed) if e.amount]
    short = hand.starting_stacks[big] < hand.rules.ante + hand.rules.big_blind
    return short and any(seat != hand.positions.small_blind for seat in payers)


def test_pokerkit_replays_hands_with_absent_players_and_short_blinds():
    rng = random.Random(1)
    for number in range(250):
        hand = random_hand(rng, game=Variant.TEXAS_HOLDEM, smallest_chip=1)
        if number % 3:
            stacks = {seat: rng.choice([rng.randint(1, 16), 100]) for seat in hand.seats}
            absent = [seat for seat in hand.seats if rng.random() < 0.5]
            hand = Hand(hand.rules, stacks, hand.positions, shuffled_deck(rng), absent=absent)
        text = write_hand(play_at_random(hand, rng), seen_by=rng.choice([None, hand.seats[0]]))
        report = replay_text(text)
        assert (report.hands, report.unchecked, report.mismatches) == (1, 0, []), text
        assert min(tomllib.loads(text)["blinds_or_straddles"]) >= 0, text
        if not raises_a_short_all_in(hand) and not owes_more_than_was_posted(hand):
            pots = [award.pot for award in events_of(hand, Awarded)]
            odd_chips = len(pots) - len(set(pots))
            assert stacks_by_pokerkit(text) == pytest.approx(stacks_of(hand), abs=odd_chips), text


@pytest.mark.parametrize("number", [float, Decimal])
def test_we_replay_what_pokerkit_plays_at_cent_stakes(number):
    rng, texts = random.Random(2), []
    small, big = number("0.05"), number("0.1")
    for _ in range(100):
        game = rng.choice(
            [
                NoLimitTexasHoldem(AUTOMATIC, True, 0, (small, big), big),
                FixedLimitTexasHoldem(AUTOMATIC, True, 0, (small, big), big, 2 * big),
            ]
        )
        players, deck = rng.randint(2, 6), map(str, shuffled_deck(rng))
        state = game(
            [number(rng.choice([1000, rng.randint(5, 900)])) / 100 for _ in range(players)], players
        )
        while state.status:
            roll = rng.random()
            if state.can_burn_card("??"):
                state.burn_card("??")
            elif state.can_deal_hole():
                state.deal_hole(next(deck))
            elif state.can_deal_board():
                state.deal_board(next(deck))
            elif roll < 0.3 and state.can_complete_bet_or_raise_to():
                least = state.min_completion_betting_or_raising_to_amount
                most = state.max_completion_betting_or_raising_to_amount
                state.complete_bet_or_raise_to(rng.choice([least, min(most, 2 * least), most]))
            elif roll < 0.5 and state.can_fold():
                state.fold()
            else:
                state.check_or_call()
        texts.append(HandHistory.from_game_state(game, state, finishing_stacks=state.stacks))
    report = replay_text(HandHistory.dumps_all(texts))
    assert (report.hands, report.unchecked, report.mismatches) == (100, 0, [])
