"""Each row of the two rule sets' table, under each."""

from collections import Counter
from itertools import pairwise

import pytest

from house.cardroom import Action, Positions
from house.cardroom.events import PlayerActed, Posted
from house.errors import IllegalError
from house.tournament import Event, News, RuleError, Seat, SeatedEvent
from house.tournament.standings import Status
from tests.tournament.helpers import (
    MINUTE,
    at,
    balance,
    dealt_hands,
    knock_out,
    play_for,
    registered,
    rules,
    sizes,
    started,
)

SMALL_BLINDS = [25, 50, 75, 100, 200, 300, 400, 500, 600, 700, 1000, 1300, 1500]
SMALL_BLINDS += [2000, 2500, 3000, 4000, 5000, 7500]
QUIET = {"absent_percent": 0, "late_percent": 0, "quit_percent": 0}
both = pytest.mark.parametrize("preset", ["fundraiser", "charity"])


def bought(player):
    return player.paid_cents, player.chips_bought


# Field


def test_fundraiser_field_is_up_to_100_at_tables_of_10():
    director = registered("fundraiser", 100)
    with pytest.raises(RuleError, match="full at 100"):
        director.register("One more")
    director.start()
    assert sizes(director) == [10] * 10


def test_charity_field_is_up_to_70_at_tables_a_to_g_by_random_draw():
    director = registered("charity", 70)
    with pytest.raises(RuleError, match="full at 70"):
        director.register("One more")
    director.start()
    assert [director.rules.tables.name(n) for n in director.seating.tables] == list("ABCDEFG")
    assert sizes(director) == [10] * 7
    draws = Counter(started("charity", 12, seed).seating.seats[1] for seed in range(240))
    assert len(draws) == 12 and max(draws.values()) < 40


# Entry


def test_fundraiser_entry_is_100_for_2000_chips_and_300_more_if_prepaid():
    director = registered("fundraiser", 0)
    assert bought(director.register("Door")) == (100_00, 2000)
    assert bought(director.register("Early", prepaid=True)) == (100_00, 2300)


def test_charity_entry_is_1500_chips_for_100_in_advance_or_125_on_the_day():
    director = registered("charity", 0)
    assert bought(director.register("Door")) == (125_00, 1500)
    assert bought(director.register("Early", prepaid=True)) == (100_00, 1500)


# At sign-in, once


@pytest.mark.parametrize(
    ("preset", "cents", "chips"), [("fundraiser", 20_00, 1000), ("charity", 50_00, 500)]
)
def test_sign_in_chips_are_sold_once_and_only_at_sign_in(preset, cents, chips):
    director = registered(preset, 2)
    late = director.register("Late", present=False)
    before = director.chips_in_play
    director.buy_at_sign_in(1)
    assert (director.ledger.sign_in_cents, director.chips_in_play - before) == (cents, chips)
    with pytest.raises(RuleError, match="already"):
        director.buy_at_sign_in(1)
    director.start()
    director.set_absent(2, True)
    with pytest.raises(RuleError, match="has signed in"):
        director.buy_at_sign_in(2)
    director.buy_at_sign_in(late.id)
    assert not late.absent and director.ledger.sign_ins == 2


# Re-buy


def test_fundraiser_rebuy_is_50_for_1000_in_the_first_hour_while_under_2000():
    director = started("fundraiser", 20)
    assert director.rebuy(1, 1975) == 1000 and director.ledger.rebuys_cents == 50_00
    with pytest.raises(RuleError, match="has 2,000 chips, and a re-buy needs fewer than 2,000"):
        director.rebuy(1, 2000)
    director.advance(60 * MINUTE - 1)
    director.rebuy(1, 0)
    director.bust({2: 500})
    assert director.desk.players[2].status is Status.BROKE and 2 in director.seating.seats
    director.advance(1)
    assert director.desk.players[2].status is Status.OUT
    with pytest.raises(RuleError, match="closed after 60 minutes"):
        director.rebuy(1, 0)


def test_fundraiser_rebuys_outlast_an_early_final_table():
    director = started("fundraiser", 11)
    knock_out(director, 1)
    assert director.final_table and director.rebuy_objection(at(director, 1, 1)) is None


def test_charity_rebuy_is_1500_on_an_empty_stack_for_125_then_100():
    director = started("charity", 20)
    with pytest.raises(RuleError, match="needs an empty stack"):
        director.rebuy(1, 25)
    director.advance(70 * MINUTE - 1)  # two breaks are no part of the first hour
    assert director.rebuy(1) == 1500
    director.advance(1)
    for _ in range(30):
        director.rebuy(1)
    assert director.ledger.rebuys_cents == 125_00 + 30 * 100_00


def test_charity_director_may_bar_a_player_from_rebuying():
    director = started("charity", 20)
    director.bar(1)
    with pytest.raises(RuleError, match="P1 is barred"):
        director.rebuy(1)
    director.bust({1: 100})
    assert director.desk.players[1].status is Status.OUT


def test_charity_rebuys_close_at_the_final_table_which_waits_for_an_answer():
    director = started("charity", 11)
    director.bust({1: 100, 2: 200})
    director.eliminate(1)
    assert not director.final_table
    director.rebuy(2)
    with pytest.raises(RuleError, match="closed at the final table"):
        director.rebuy(3)


@both
def test_a_field_of_one_table_starts_at_level_1_and_rebuys_for_an_hour(preset):
    director = started(preset, 10)
    knock_out(director, 1)
    assert director.clock.level.number == 1
    play_for(director, 59)
    director.rebuy(at(director, 1, 1))
    play_for(director, 60)
    with pytest.raises(RuleError, match="closed after 60 minutes"):
        director.rebuy(at(director, 1, 1))


# Money and prize shares


def test_fundraiser_money_matches_the_worked_check():
    director = registered("fundraiser", 75)
    for number in range(25):
        director.register(f"Early {number}", prepaid=True)
    for player in range(1, 41):
        director.buy_at_sign_in(player)
    director.start()
    for player in range(1, 31):
        director.rebuy(player, 500)
    ledger = director.ledger
    assert (ledger.prizes_cents, ledger.venue_cents) == (6000_00, 2000_00)
    assert (ledger.cause_cents, director.chips_in_play) == (4300_00, 277_500)


def test_charity_money_pays_eight_places_over_5000_with_trophies_for_three():
    director = started("charity", 70)
    for player in range(70, 1, -1):
        director.bust({player: 100}, may_rebuy=False)
    paid = [row for row in director.standings if row.prize_cents]
    assert [row.player.id for row in paid] == list(range(1, 9))
    assert sum(row.prize_cents for row in paid) > 5000_00
    assert [row.place for row in director.standings if row.trophy] == [1, 2, 3]


@pytest.mark.parametrize(
    ("players", "dollars"),
    [
        (2, [120]),
        (9, [351, 189]),
        (10, [300, 180, 120]),
        (51, [1073, 673, 459, 306, 229, 183, 137]),
        (100, [1800, 1200, 780, 600, 420, 360, 300, 240, 180, 120]),
    ],
)
def test_fundraiser_prize_shares_go_by_field_size(players, dollars):
    assert registered("fundraiser", players).ledger.places_cents == tuple(100 * d for d in dollars)


def test_charity_prize_shares_are_guaranteed_and_the_rest_goes_to_the_cause():
    ledger = registered("charity", 70).ledger
    assert [cents // 100 for cents in ledger.places_cents] == [
        2000,
        1100,
        700,
        450,
        300,
        250,
        200,
        150,
    ]
    assert (ledger.cause_cents, ledger.shortfall_cents, ledger.warning("$")) == (3600_00, 0, None)


def test_charity_shortfall_is_warned_of_and_shown_in_the_ledger():
    ledger = registered("charity", 20).ledger
    assert (ledger.prizes_cents, ledger.cause_cents) == (5150_00, 0)
    assert ("Shortfall, from the organiser", 2650_00) in ledger.money_in()
    assert "$2,650 short of the $5,150" in ledger.warning("$")


# Levels


def timetable(director, levels):
    """Each level's small blind, minutes and smallest chip, and each break's minutes by level."""
    played, breaks, clock = [], {}, director.clock
    while clock.level.number <= levels:
        if clock.on_break:
            breaks[clock.level.number] = clock.seconds_left / MINUTE
        else:
            played.append((clock.level.small_blind, clock.seconds_left / MINUTE, clock.chip))
        director.advance(clock.seconds_left)
    return played, breaks


@pytest.mark.parametrize(
    ("preset", "breaks"),
    [("fundraiser", {3: 10, 7: 10, 13: 10}), ("charity", dict.fromkeys(range(1, 20), 5))],
)
def test_levels_last_20_minutes_with_their_breaks_and_colour_ups(preset, breaks):
    chips = [25] * 3 + [100] * 10 + [500] * 6
    levels = list(zip(SMALL_BLINDS, [20] * 19, chips, strict=True))
    assert timetable(started(preset, 20), 19) == (levels, breaks)


@both
def test_levels_after_the_19th_rise_by_about_half(preset):
    blinds = [blind for blind, _, _ in timetable(started(preset, 20), 40)[0]]
    for lower, higher in pairwise(blinds[18:]):
        assert 1.3 <= higher / lower <= 1.7 and higher % 500 == 0


# Raises


@pytest.mark.parametrize(("preset", "raises"), [("fundraiser", 8), ("charity", 3)])
def test_raises_have_no_cap_in_fundraiser_and_a_cap_of_three_in_charity(preset, raises):
    event = SeatedEvent(rules(preset, rehearsal=QUIET), players=6, seed=1)
    event.step()
    hand, made = event.deal.hand, 0
    while hand.options.can_raise and made < 8:
        hand.act(Action.raise_to(hand.options.min_raise))
        made += 1
    assert made == raises


# First button


def test_fundraiser_first_button_is_seat_1():
    first = dealt_hands(Event(rules("fundraiser"), players=37, seed=1), 4)
    assert [deal.hand.positions for deal in first] == [(1, 2, 3)] * 4


def test_charity_first_button_goes_to_the_high_card_then_spades_hearts_diamonds_clubs():
    ties = 0
    for seed in range(4):
        event = Event(rules("charity"), players=70, seed=seed)
        for deal in dealt_hands(event, 7):
            cards = event.director.seating.tables[deal.table].button_cards
            order = {
                seat: ("23456789TJQKA".index(str(card)[0]), -"shdc".index(str(card)[1]))
                for seat, card in cards.items()
            }
            assert len(order) == 10 and deal.hand.positions.button == max(order, key=order.get)
            ties += [rank for rank, _ in order.values()].count(max(order.values())[0]) > 1
    assert ties


# Balancing


def test_fundraiser_balancing_is_at_once_10_10_8_becomes_9_10_9():
    director = started("fundraiser", 30)
    knock_out(director, 3)
    assert director.move_due is None
    knock_out(director, 3)
    assert sizes(director) == [10, 10, 8] and len(balance(director)) == 1
    assert sizes(director) == [9, 10, 9]


def test_fundraiser_balancing_rotates_among_equally_full_tables():
    director, givers = started("fundraiser", 40), []
    for table in [4, 4, 2, 3, 4, 4]:
        knock_out(director, table)
        givers += [move.source.table for move in balance(director)]
    assert givers == [1, 2] and sizes(director) == [9, 8, 9, 8]


@pytest.mark.parametrize(("out", "mover"), [(4, 9), (5, 10), (6, 1), (9, 4), (3, 7)])
def test_fundraiser_mover_holds_the_vacated_position(out, mover):
    director = started("fundraiser", 20)
    director.seating.tables[1].button, director.seating.tables[2].button = 9, 4
    director.bust({at(director, 2, 1): 100}, may_rebuy=False)
    director.bust({at(director, 2, out): 100}, may_rebuy=False)
    assert director.move_due[1:] == director.seating.move_given(9, 4)[1:]
    assert director.make_move()[1:] == (Seat(1, mover), Seat(2, out))


def test_fundraiser_mover_misses_no_hand():
    event = Event(rules("fundraiser", rehearsal=QUIET), players=60, seed=1)
    seating, deals = event.director.seating, 0
    while not event.finished:
        seats, broke = dict(seating.seats), set(event.director.broke)
        for deal in dealt_hands(event):
            deals += 1
            expected = {s.number: p for p, s in seats.items() if s.table == deal.table}
            assert deal.players == expected and not broke
    assert deals > 100 and sum(n.kind is News.MOVE for n in event.director.notices) > 30


def test_charity_balancing_waits_for_the_break():
    director = started("charity", 30)
    knock_out(director, 3, 6)
    director.advance(20 * MINUTE - 1)
    assert director.move_due is None
    director.advance(1)
    assert len(balance(director)) == 4 and sizes(director) == [8, 8, 8]


def test_charity_mover_is_a_random_player_of_a_random_fullest_table():
    sources = set()
    for seed in range(150):
        director = started("charity", 30, seed)
        knock_out(director, 3, 2)
        director.advance(20 * MINUTE)
        sources.add(director.move_due.source)
    assert sources == {Seat(table, seat) for table in (1, 2) for seat in range(1, 11)}


@pytest.mark.parametrize(("big_blind", "seat"), [(1, 2), (2, 5), (4, 5), (6, 9), (10, 2)])
def test_charity_mover_takes_the_free_seat_that_meets_the_big_blind_soonest(big_blind, seat):
    director = started("charity", 20)
    director.bust({at(director, 2, free): 100 for free in (2, 5, 9)}, may_rebuy=False)
    director.seating.tables[2].positions = Positions(0, 0, big_blind)
    director.advance(20 * MINUTE)
    assert director.move_due.target == Seat(2, seat)
    assert director.seating.move_given(1, 6).target == Seat(2, 9)  # blinds in seats 7 and 8


def test_charity_balancing_is_at_once_if_a_table_is_down_to_one():
    director = started("charity", 30)
    knock_out(director, 2, 8)
    assert director.move_due is None
    knock_out(director, 2)
    balance(director)
    assert sizes(director) == [7, 7, 7]


# Breaking


@both
def test_breaking_takes_the_highest_table_as_soon_as_the_field_fits_7_7_6_becomes_10_10(preset):
    targets = set()
    for seed in range(40):
        director = started(preset, 21, seed)
        stayers = {p: seat for p, seat in director.seating.seats.items() if seat.table < 3}
        mover = at(director, 3, 1)
        assert sizes(director) == [7, 7, 7]
        knock_out(director, 3)
        assert sizes(director) == [10, 10] and stayers.items() <= director.seating.seats.items()
        targets.add(director.seating.seats[mover])
    assert len(targets) == 6


def test_fundraiser_final_table_keeps_its_seats_and_its_level():
    director = started("fundraiser", 11)
    before = dict(director.seating.tables[1].players)
    knock_out(director, 2)
    assert before.items() <= director.seating.tables[1].players.items()
    assert sizes(director) == [10] and director.clock.level.number == 1


def test_charity_last_10_redraw_and_start_one_level_higher():
    director = started("charity", 11)
    play_for(director, 45)
    before = dict(director.seating.tables[1].players)
    knock_out(director, 2)
    assert not before.items() <= director.seating.tables[1].players.items()
    assert (sizes(director), director.clock.level.number) == ([10], 4)
    assert director.clock.seconds_left == 20 * MINUTE and director.colour_up_due


# Time to act (a person's is in test_seated.py)


@pytest.mark.parametrize(("preset", "limited"), [("fundraiser", False), ("charity", True)])
def test_time_to_act_is_unlimited_in_fundraiser_and_60_seconds_in_charity(preset, limited):
    event = Event(rules(preset, rehearsal=QUIET | {"action_seconds": 3600}), players=10, seed=1)
    (deal,) = dealt_hands(event, 1)
    event.tick()
    assert (event.time_outs, event.warnings) == ((9, 9) if limited else (0, 0))
    assert (event.director.now == 9 * 60 + 45) == limited
    if limited:
        assert {e.move for e in deal.hand.events if isinstance(e, PlayerActed)} == {"fold"}


# Absent, late or quit


@both
@pytest.mark.parametrize("habit", ["absent_percent", "late_percent", "quit_percent"])
def test_absent_late_or_quit_players_are_dealt_in_blinded_and_folded(preset, habit):
    deep = {"chips": 30_000}  # so that those who will quit are still in when they do
    event = Event(rules(preset, rehearsal=QUIET | {habit: 70}, entry=deep), players=9, seed=2)
    players, posts, first = event.director.desk.players, 0, True
    while not event.finished and posts < 30:
        away = {p.id for p in players.values() if p.absent and p.status is Status.PLAYING}
        assert away or not first or habit == "quit_percent"
        for deal in dealt_hands(event):
            assert away <= set(deal.players.values())
            for happening in deal.hand.events:
                if deal.players.get(getattr(happening, "seat", 0)) in away:
                    posts += isinstance(happening, Posted)
                    assert not isinstance(happening, PlayerActed) or happening.move == "fold"
        assert sum(event.stacks.values()) == event.director.chips_in_play
        first = False
    assert posts


@both
def test_a_player_who_leaves_cannot_take_chips_out_of_play(preset):
    with pytest.raises(IllegalError, match="chips stay in"):
        started(preset, 5).withdraw(1)
