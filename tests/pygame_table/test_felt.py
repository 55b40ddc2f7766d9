"""What lies where on the felt, and what it says of the rules and of a result."""

from itertools import combinations, pairwise

import pytest
from pygame import FRect

from house.floor.limits import Limits
from house.floor.seating import parse_sitters
from house.game import Bet, Round, load_game, preset_names
from pygame_table.housegame import results, seat
from pygame_table.housegame.layout import felt_plan
from pygame_table.housegame.printing import printing_for
from pygame_table.housegame.show_me import StagedScene
from pygame_table.ui.card_art import CARD_HEIGHT, CARD_WIDTH
from pygame_table.ui.cards import v_poses
from pygame_table.ui.theme import around
from tests.floor.helpers import (
    DEALER_UNQUALIFIED,
    FLUSH_LOSES_TO_FULL_HOUSE,
    JACKPOT,
    PROGRESSIVE,
    ROYAL_ON_THE_FLOP,
    variant,
)

LARGEST_WITH_A_BOARD = variant("caribbean-stud", board={"flop": 2})

SEATINGS = [
    *"123457",
    "person " * 7,
    "computer " * 6 + "person",
    "person person " + "computer " * 5,
]
SEVEN_HANDS = (
    "Jd 8d 4s  As Ks 3d  6c 6d 2h  Qh Ah 9c  Tc Td 5s  7s 3c 2d  Kd Jh 9s  8s Qc 4d  Th 8h 3h Qs 5d"
)


def covered(poses, size):
    cards = [FRect(around(pose[:2], CARD_WIDTH * size, CARD_HEIGHT * size)) for pose in poses]
    return cards[0].unionall(cards) if cards else FRect(0, 0, 0, 0)


@pytest.mark.parametrize("seating", SEATINGS)
@pytest.mark.parametrize(
    "game",
    ["casino-holdem", "double-holdem", "four-card-poker", "let-it-ride", LARGEST_WITH_A_BOARD],
)
def test_no_cards_lie_on_other_cards_or_under_the_coach(seating, game):
    game = load_game(game)
    plan = felt_plan(game, parse_sitters(seating), coached=True)
    areas = [
        FRect(plan.coach),
        *map(FRect, plan.columns),
        covered(plan.board_poses, plan.board_size),
    ]
    for place in (plan.dealer, *plan.places):
        v = v_poses(place.at, place.size, reach=place.reach) if game.point_street else []
        areas.append(covered([*place.poses, *v], place.size))
    assert not any(one.colliderect(other) for one, other in combinations(areas, 2))
    assert (len(plan.board_poses), len(plan.dealer.poses)) == (game.board.size, game.dealer.cards)


def test_among_seven_a_person_has_large_cards_and_both_hands_named(open_table, monkeypatch):
    tags, tag = [], seat.tag
    monkeypatch.setattr(seat, "tag", lambda *a, **k: tags.append(a[1]) or tag(*a, **k))
    table = open_table(PROGRESSIVE, SEVEN_HANDS, sitters=parse_sitters("7"))
    table.play("Ante", "Deal")
    table.until(lambda: table.scene.deciding)
    table.play("Ah")
    assert table.view.player[0].size >= 0.8
    assert {"Flush, ace high", "Ace high"} <= set(tags)


@pytest.mark.parametrize("seating", SEATINGS[1:])
@pytest.mark.parametrize("game", [PROGRESSIVE, "texas-holdem-bonus"])
def test_a_result_lies_within_its_circle_and_so_above_the_name(open_table, game, seating):
    for one_seat in open_table(game, sitters=parse_sitters(seating)).view.seats:
        for spot in one_seat.spots.all:
            assert spot.at[1] < one_seat.badge_place(spot)[1] <= spot.at[1] + spot.radius - 12
        for one, other in pairwise(one_seat.spots.all):
            assert not FRect(one.box).inflate(-1, -1).colliderect(other.box)


def test_a_staged_jackpot_keeps_every_seat_and_pays_them_envy(open_table):
    table = open_table(PROGRESSIVE, sitters=parse_sitters("7"))
    table.play("Show me", "Progressive: all of Jackpot")
    table.until(lambda: isinstance(table.app.scene, StagedScene))
    table.until(lambda: not table.app.scene.playing, step=4)
    envy = [one.envy for one in table.app.scene.view.seats]
    assert envy[:3] + envy[4:] == ["Envy $500"] * 6


def test_a_jackpot_shows_the_meter_s_sum_everywhere(open_table):
    table = open_table(PROGRESSIVE, ROYAL_ON_THE_FLOP)
    table.play("Ante", "Progressive", "Deal", "Ah")
    table.click("Bet 10")
    view = table.view
    table.until(lambda: view.celebration and view.celebration.progress > 0.5)
    assert (view.meter_text(JACKPOT), view.celebration.counted) == ("$10,000.20", "+$10,000.20")
    assert view.verdict == "Royal flush! Progressive pays $10,000.20"
    assert results.side_payments(table.session.round, view.result)["Progressive"].text == (
        "+$10,000.20"
    )
    assert table.says.splitlines()[:3] == [
        view.verdict,
        "Progressive A royal flush pays 100% of Jackpot +$10,000.20",
        "Progressive 1 The stake is not returned −1",
    ]
    table.rest()
    table.wait(2, step=1)
    assert view.meter_text(JACKPOT) == "$10,000.00"


def test_a_hint_counts_only_in_credits(open_table):
    table = open_table("ultimate-texas-holdem", FLUSH_LOSES_TO_FULL_HOUSE)
    table.play("Ante", "Ante", "Deal", "Check", "Hint")
    table.scene.hint.job.wait()
    headline, reason, *_ = table.says.splitlines()
    assert headline == "Best: bet 20" and reason.startswith("Bet 20 with ")


@pytest.mark.parametrize(
    ("stakes", "verdict"),
    [
        ({"Hole Bonus": 25, "Flop Bonus": 25}, "Ante won, but you are down 45"),
        ({"Hole Bonus": 5}, "Ante won, but you break even"),
        ({}, "You win 5"),
    ],
)
def test_the_verdict_names_a_win_within_a_loss(stakes, verdict):
    played = Round("double-holdem", [Bet(5, stakes)], deck=DEALER_UNQUALIFIED)
    played.act("point 2s, bet 2")
    assert results.round_verdict(played, played.results[0]) == verdict


@pytest.mark.parametrize("seats", ["1", "7"])
def test_the_felt_states_when_the_dealer_calls(seats):
    printing = printing_for(load_game("wpt-all-in-10x"), Limits(), parse_sitters(seats))
    [note] = [block for block in printing.blocks if block.title == "Dealer calls"]
    assert [row[:2] for row in note.rows] == [
        ("Against a bet of", "5× ante"),
        ("A pair or 13 blackjack points", ""),
        ("Against a bet of", "10× ante"),
        ("A pair or 17 blackjack points", ""),
    ]


def test_a_dealer_who_does_not_call_says_what_was_needed(open_table):
    table = open_table("wpt-all-in-10x", "Ah Kh  9s 5d  Th 9h Qc 2h Td")
    table.play("Ante", "Deal", "Bet 50")
    assert table.says.startswith("Dealer does not call: needs a pair or 17 blackjack points")
    table.play("Help")
    rules = " ".join(text for _, text in table.app.scene._rules)
    assert "17 blackjack points" in rules and "22+" not in rules


@pytest.mark.parametrize("name", preset_names())
def test_every_preset_s_tables_fit_whole_beside_seven_seats(name):
    blocks = printing_for(load_game(name), Limits(), parse_sitters("7")).blocks
    assert not any(row.hand == "More under Help" for block in blocks for row in block.rows)
