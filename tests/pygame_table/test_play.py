"""Whole rounds, played through input events."""

import random
import threading
from fractions import Fraction

import pytest

from house.cards import Card, parse_cards
from house.floor.limits import Limits
from house.game import HandLine, load_game, preset_names
from pygame_table.housegame import advice, layout
from pygame_table.ui.theme import centre
from tests.floor.helpers import (
    DEALER_UNQUALIFIED,
    EVERY_KEY,
    FLUSH_BEATS_TWO_PAIR,
    FLUSH_LOSES_TO_FULL_HOUSE,
    amounts,
    variant,
)


def glowing(view):
    return {sprite.card for sprite in (*view.player, *view.board, *view.dealer) if sprite.glow == 1}


@pytest.mark.parametrize("size", [(1280, 720), (900, 900)])
def test_a_three_card_round_by_mouse(open_table, size):
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR, size=size)
    table.play("Ante", "Ante", "Chip 1", "Hole Bonus", "Flop Bonus", "Deal")
    assert table.scene.totals() == {"Credits": 988, "Total bet": 12}
    assert [sprite.card for sprite in table.view.dealer] == [None] * 3
    table.play("Bet 20")
    assert "First tap one of your three cards" in table.says

    table.play("9c")
    assert [name for _, name, _ in table.view.hand_plates()] == ["Three of a kind, nines"] * 2
    table.play("Ah")
    left, point, right = table.view.player
    assert point.card == Card("Ah")
    assert left.x < point.x < right.x and point.y > left.y == right.y
    assert table.view.hand_plates() == [
        ("9♣ A♥", "Three of a kind, nines", True),
        ("A♥ K♥", "Pair of nines", False),
    ]

    table.play("Bet 20")
    assert table.says.splitlines() == [
        "Dealer qualifies. You win with a flush",
        "Ante 10 Your hand wins: a flush pays 1 to 1 +10",
        "Bet 20 Your hand wins: it pays 1 to 1 +20",
        "Hole Bonus 1 Lost: ace high is short of a pair −1",
        "Flop Bonus 1 Three of a kind pays 5 to 1 +5",
    ]
    assert table.scene.totals()["Credits"] == 1034
    assert glowing(table.view) == set(parse_cards("Ah Kh Th 9h 2h"))
    assert table.view.dealer[1].y < table.view.dealer[0].y
    assert table.view.lit_lines == [
        (("ante", "pays"), HandLine.parse("high card")),
        (("side_bets", "Flop Bonus"), HandLine.parse("trips")),
    ]


def test_a_two_card_round_by_keyboard(open_table):
    table = open_table("heads-up-holdem", FLUSH_LOSES_TO_FULL_HOUSE)
    for key in ("3", "a", "space", "c", "b"):
        table.key(key)
        table.rest()
    assert table.says.splitlines() == [
        "Dealer qualifies. Dealer wins with a full house",
        "Ante 25 Lost to the dealer’s better hand −25",
        "Blind 25 Even when beaten, a flush pays 8 to 1 +200",
        "Bet 50 Lost to the dealer’s better hand −50",
    ]
    assert glowing(table.view) == set(parse_cards("Qs Qd Qc Th Td"))
    assert table.view.lit_lines == [(("blind", "pays_on_loss"), HandLine.parse("flush"))]
    assert table.session.credits == 1125


def test_an_unqualified_dealer_by_touch(open_table):
    table = open_table(cards=DEALER_UNQUALIFIED)
    for target in ("Ante", "Deal", "2s", "Bet 10"):
        table.touch(target)
        table.rest()
    assert table.says.splitlines() == [
        "Dealer does not qualify: needs a pair of fours or better",
        "Ante 5 The dealer did not qualify: a pair of twos pays 1 to 1 +5",
        "Bet 10 Returned, because the dealer did not qualify Push",
    ]


def test_side_bets_stay_live_after_a_fold(open_table):
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR)
    table.key("right")
    table.key("right")
    table.key("up")
    table.play("Ante", "Deal", "Fold")
    assert table.says.splitlines() == [
        "Three of a kind! Flop Bonus pays 5 to 1",
        "Flop Bonus 5 Three of a kind pays 5 to 1 +25",
        "Ante 5 Lost, because you folded −5",
    ]
    assert table.session.credits == 1020


def test_a_fractional_pay_and_a_cap_are_spelt_out(open_table):
    game = variant(ante={"if_unqualified": "win", "pays": {"flush": "4:3"}}, max_payout=3)
    table = open_table(game, FLUSH_BEATS_TWO_PAIR)
    table.play("Ante", "Deal", "Ah", "Bet 10")
    assert "pays 4 to 3 +6 2/3" in table.says
    assert "Payout cap A round wins at most 3 antes −1 2/3" in table.says


def test_the_result_stays_until_the_next_deal(open_table):
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR)
    table.play("Ante", "Hole Bonus", "Deal", "Ah", "Bet 10")
    result = table.says
    table.wait(600, step=100)
    table.play("Repeat")
    assert table.scene.totals()["Total bet"] == 10
    table.play("Clear")
    assert table.scene.totals()["Total bet"] == 0
    assert (table.says, len(glowing(table.view))) == (result, 5)
    table.play("Deal")
    assert "Put at least 5 on the ante" in table.says
    table.play("Repeat", "Deal")
    assert (glowing(table.view), table.view.lit_lines, len(table.view.board)) == (set(), [], 3)


def test_the_meter_does_not_give_the_result_away(open_table):
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR)
    table.play("Ante", "Deal", "Ah")
    table.click("Bet 10")
    assert table.recorded()[-1] == "settled"
    assert table.scene.totals()["Credits"] == 985
    assert "Recall" not in table.labels()


def test_a_chip_is_refused_if_the_raise_could_not_follow(open_table):
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR, credits=Fraction(19))
    table.play("Ante", "Ante")
    assert "10 now and 20 for the bet that must follow. You have 19" in table.says
    table.play("Deal", "Fold")
    assert "Deal" not in table.labels()
    table.play("New credits")
    assert table.session.credits == 19


def test_the_operator_s_chips_and_limits(open_table):
    table = open_table(limits=Limits(*amounts(0.5, 2, 1), chips=amounts(0.5, 2)))
    table.play("Ante", "Chip 2", "Ante")
    assert "The most you can ante is 2" in table.says
    assert table.scene.totals()["Total bet"] == Fraction(1, 2)


@pytest.mark.parametrize("game", ["double-holdem", "texas-holdem-bonus"])
def test_frantic_clicking_places_no_second_bet(open_table, game):
    table = open_table(game)
    table.play("Ante")
    for expected in (["deal"], ["deal", "choice"]):
        for _ in range(80):
            table.click(centre(layout.MAJOR_BUTTONS), pause=0.1)
        assert not table.view.busy
        assert [kind for kind in table.recorded() if kind in ("deal", "choice")] == expected
        table.key("1")


def test_hint_and_coach_give_exact_values(open_table):
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR, coach=True)
    table.play("Ante", "Ante", "Deal", "Hint")
    table.scene.hint.job.wait()
    assert table.says.splitlines() == [
        "Best: point K♥ and bet 20",
        "Point K♥ keeps three of a kind, a flush draw and two overcards.",
        "Point A♥ and bet 20 wins 28.31 credits on average",
        "Point K♥ and bet 20 wins 28.51 credits on average",
        "Point 9♣ and bet 20 wins 26.99 credits on average",
        "Fold loses 10.00 credits on average",
    ]
    assert table.scene.hint.best_point == Card("Kh")
    table.play("Fold")
    assert table.scene.coach.note.headline == "Coach: that cost 38.51 credits"


def test_play_goes_on_while_a_hint_is_computed(open_table, monkeypatch):
    release, real = threading.Event(), advice.choice_values
    monkeypatch.setattr(advice, "choice_values", lambda *at: release.wait(60) and real(*at))
    table = open_table(cards=FLUSH_BEATS_TWO_PAIR, coach=True)
    table.play("Ante", "Deal", "Hint")
    assert "You can play on" in table.says
    table.play("Kh", "Bet 10")
    assert table.view.result and not table.scene.coach.note
    release.set()
    table.until(lambda: table.scene.coach.note)
    assert table.scene.coach.note.headline == "Coach: best play"


ODD_GAMES = [
    variant(
        player={"cards": 3, "sets_point": "preflop"},
        dealer={"hand": "two-cards", "qualifies": "always"},
    ),
    variant("ultimate-texas-holdem", player={"cards": 3, "sets_point": "river"}),
    variant("casino-holdem", raises={}, dealer={"hand": "high-point", "qualifies": "ace high"}),
    variant(
        name="<b>Ü\u200b" * 20,
        side_bets=[
            {"name": name, "cards": "final", "pays": {f"{rank}{rank}": 1 for rank in "23456789"}}
            for name in ("ante", "raise", "cap", "Ante", "Bet", "♠", "\u200b", "W" * 120)
        ],
    ),
    variant(  # a V that is set before there are cards enough for a hand, with no dealer
        format=3,
        board={"flop": 1, "river": 2},
        dealer=None,
        ante={"pays": {"pair": 1}, "fold_loses": "1/2", "bonus": {"flush": 2}},
        raises={
            "flop": {"bet": [1, 2], "needs": {"1": "ace high", "2": "pair"}, "otherwise": "fold"},
            "river": {"bet": [2], "otherwise": "take-back"},
            "pays": {"two pair": 2},
        },
        side_bets=[],
    ),
]


PRESETS = [
    pytest.param(game, marks=() if game.deal.is_holdem else pytest.mark.slow)
    for game in map(load_game, preset_names())
]


@pytest.mark.parametrize("game", [*PRESETS, EVERY_KEY, *ODD_GAMES])
def test_any_game_survives_a_monkey(open_table, game):
    table, rng = open_table(game), random.Random(1)
    slow = {"Help", "Hint", "Coach", "Figures", "Show me", "Operator"}
    while len(table.session.history) < 3:
        button = rng.choice([one for one in table.app.scene.buttons() if one.label not in slow])
        if button.keys:
            table.key(button.keys[0], pause=rng.choice([0.1, 2]))
        else:
            table.click(centre(button.box), pause=2)
        assert table.app.notice is None
    table.rest()
    assert table.scene.totals()["Credits"] == table.session.credits
    nets = [record.replay().results[0].net for record in table.session.history]
    assert table.session.credits == 1000 + sum(nets)


def test_the_four_colour_deck_changes_the_clubs(open_table):
    table = open_table(cards="Ac Kh 9c")
    table.play("Ante", "Deal")
    ace = table.place((table.view.player[0].x, table.view.player[0].y))
    black = table.app.canvas.target.get_at(ace)
    table.key("d")
    green = table.app.canvas.target.get_at(ace)
    assert black.g < 40 and green.g > 100 > green.r
