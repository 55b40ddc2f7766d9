"""Hands set up as the rule book gives them, and hands played at random."""

from house.cardroom import Action, ActionKind, Betting, Hand, Positions, Rules, Variant
from house.cardroom.dealing import stacked_deck
from house.cards import parse_cards
from house.shuffle import shuffled_deck

BOARD = "2c 7h 9d 3s Jc"


def make_hand(stacks, holes=None, *, big_blind=10, board=BOARD, absent=(), **settings):
    """Seats count from 1 on the button's left: the small blind, or heads-up the big blind."""
    settings = {"game": Variant.TEXAS_HOLDEM, "betting": Betting.NO_LIMIT} | settings
    rules = Rules(big_blind=big_blind, **settings)
    cards = [list(parse_cards(hole)) for hole in holes or [""] * len(stacks)]
    cards = [hole + [None] * (rules.game.hole_cards - len(hole)) for hole in cards]
    seats = dict(enumerate(stacks, 1))
    deck = stacked_deck(cards, parse_cards(board))
    return Hand(rules, seats, Positions.first(seats, len(seats)), deck, absent=absent)


def play(hand, actions):
    for action in actions.split(","):
        hand.act(Action.parse(action))
    return hand


def check_down(hand):
    while not hand.finished:
        hand.act(hand.options.on_time_out() if hand.options.points else Action.call())
    return hand


def stacks_of(hand):
    return list(hand.stacks.values())


def events_of(hand, *kinds):
    return [event for event in hand.events if isinstance(event, kinds)]


def random_hand(rng, **settings):
    """Any settings, scattered seats, short stacks, and sometimes a dead button or small blind."""

    chosen = {
        "game": rng.choice(list(Variant)),
        "betting": rng.choice(list(Betting)),
        "ante": rng.choice([0, 0, 5]),
        "smallest_chip": rng.choice([1, 1, 5]),
        "raise_cap": rng.choice([None, None, 0, 3]),
        "open_all_in": rng.random() < 0.5,
    }
    seats = rng.sample(range(1, 13), rng.randint(2, 10))
    before = seats + rng.sample(sorted(set(range(1, 13)) - set(seats)), rng.randint(0, 2))
    before = before[-10:]
    positions = Positions.first(before, rng.choice(before)).next(seats)
    stacks = {seat: rng.randint(1, rng.choice([15, 80, 400, 400])) for seat in seats}
    absent = [seat for seat in seats if rng.random() < 0.4] if rng.random() < 0.2 else []
    rules = Rules(big_blind=10, **chosen | settings)
    return Hand(rules, stacks, positions, shuffled_deck(rng), absent=absent)


def random_action(options, rng):
    if options.points:
        return Action.point(rng.choice(options.points))
    move = rng.choices(
        [ActionKind.FOLD, ActionKind.CALL, ActionKind.RAISE], [4 if options.to_call else 0.3, 9, 4]
    )[0]
    if move is ActionKind.RAISE and options.can_raise:
        most = rng.choice([options.min_raise, 2 * options.min_raise, options.max_raise])
        return Action.raise_to(options.nearest_raise(rng.randint(options.min_raise, most)))
    return Action.fold() if move is ActionKind.FOLD else Action.call()


def play_at_random(hand, rng):
    while not hand.finished:
        hand.act(random_action(hand.options, rng))
    return hand
