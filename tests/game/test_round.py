import random
from fractions import Fraction

import pytest

from house import Bet, IllegalError, Round, load_game, parse_cards
from house.game import Game, HandLine, game_to_dict, preset_names
from house.game.betting import point_order
from house.game.hands import house_way
from house.game.ranking import FIVE_CARD
from house.game.round import BoardDealt, DealerShown
from house.game.sides import DealerHand


def nets(game, cards, *choices, bet=None):
    played = Round(load_game(game), [bet or Bet()], deck=cards)
    for choice in choices:
        played.act(choice)
    (result,) = played.results
    return {wager.wager: wager.net for wager in result.wagers + result.side_bets}


FULL_HOUSE = "Ah As 9c  {}  Ad 7h 7s 3s 2d"
FLUSH = "Ah Kh 9c  {}  Th 7h 2h 3s 8d"


def test_a_win_pays_the_ante_by_its_table_and_the_bet_even_money():
    cards = FULL_HOUSE.format("Kc Qd 4h")
    assert nets("double-holdem", cards, "point Ah, bet 2", bet=Bet(5)) == {"ante": 10, "raise": 10}


def test_the_outer_cards_never_play_together():
    assert nets("double-holdem", FLUSH.format("Tc 4d 5s"), "point Kh, bet 2") == {
        "ante": 1,
        "raise": 2,
    }
    assert nets("double-holdem", FLUSH.format("Tc 4d 5s"), "point 9c, bet 2") == {
        "ante": -1,
        "raise": -2,
    }


def test_an_unqualified_dealer_pays_the_ante_even_with_the_better_hand():
    assert nets("double-holdem", FLUSH.format("3c 4d Qs"), "point 9c, bet 2") == {
        "ante": 1,
        "raise": 0,
    }


def test_a_pair_of_fours_qualifies():
    assert nets("double-holdem", FLUSH.format("4c 4d Qs"), "point 9c, bet 2") == {
        "ante": -1,
        "raise": -2,
    }


def test_a_tie_returns_both_and_the_second_hand_breaks_no_tie():
    cards = "As Ac 2d  Ah Ad Kd  Qs Jh 8c 7s 4h"
    assert nets("double-holdem", cards, "point As, bet 2") == {"ante": 0, "raise": 0}


def test_side_bets_stay_live_after_a_fold():
    bet = Bet(1, {"Hole Bonus": 2, "Flop Bonus": 3})
    result = nets("double-holdem", FLUSH.format("Tc 4d 5s"), "fold", bet=bet)
    assert result == {"ante": -1, "Hole Bonus": -2, "Flop Bonus": 45}


def test_a_blind_pushes_below_its_table_and_pays_fractions():
    pair, flush = "Ah Ad  Kc Kd  2h 7s 9c Jd 3s", "Ah Kh  Kc Kd  2h 7h 9h Jd 3s"
    assert nets("ultimate-texas-holdem", pair, "bet 4") == {"ante": 1, "blind": 0, "raise": 4}
    assert nets("ultimate-texas-holdem", flush, "check", "bet 2", bet=Bet(5))["blind"] == Fraction(
        15, 2
    )


def test_a_bad_beat_is_paid_in_place_of_the_loss():
    cards = "Qh Jh  Ah Kh  2h 7h 9h Jd 3s"
    assert nets("heads-up-holdem", cards, "bet 3") == {"ante": -1, "blind": 8, "raise": -3}
    assert nets("heads-up-holdem", cards, "check", "check", "fold") == {"ante": -1, "blind": -1}


def test_the_cap_is_a_line_of_its_own_and_spares_side_bets():
    game = Game.from_dict(game_to_dict(load_game("casino-holdem")) | {"max_payout": 50})
    result = nets(game, "As Ks  9c 9d  Qs Js Ts 2d 3c", "bet 2", bet=Bet(2, {"AA Bonus": 2}))
    assert result == {"ante": 200, "raise": 4, "cap": -104, "AA Bonus": 200}


def test_even_money_and_a_fold_after_a_raise():
    rules = game_to_dict(load_game("casino-holdem"))
    rules["ante"]["if_unqualified"] = "even-money"
    rules["raises"]["river"] = {"bet": [1], "otherwise": "fold"}
    game, cards = Game.from_dict(rules), "As Ks  9c 7d  Qs Js Ts 2d 3c"
    assert nets(game, cards, "bet 2", "bet 1")["ante"] == 1
    assert nets(game, cards, "bet 2", "fold") == {"ante": -1, "raise": -2}


@pytest.mark.parametrize(
    ("hole", "line"),
    [
        ("As Ks Qs", "royal flush"),
        ("As 2s 3s", "straight flush"),
        ("Ad 2s 3s", "straight"),
        ("Kd As 2s", "ace high"),
        ("9s 2s 4s", "flush"),
        ("9s 9d 4s", "pair of nines"),
        ("4d 9s 4s", "pair of fours"),
        ("4d 4c 4s", "trips"),
        ("Ks Qs", "king high"),
        ("3s 3d", "pair of threes"),
    ],
)
def test_hole_cards_alone(hole, line):
    assert HandLine.of_hole(parse_cards(hole)) == HandLine.parse(line)


def test_the_dealers_point():
    hole, board = parse_cards("4h Kc Kh"), parse_cards("2h 7h 9h Jd 3s")
    ways = DealerHand.BEST_TWO, DealerHand.FIRST_POINT, DealerHand.HIGH_POINT
    points = [str(house_way(FIVE_CARD, way, hole, board)[1]) for way in ways]
    assert points == ["Kh", "4h", "Kc"]
    assert house_way(FIVE_CARD, DealerHand.TWO_CARDS, hole[:2], board)[1] is None


def test_the_order_of_equal_points():
    assert point_order(parse_cards("4s 4c Ac")) == parse_cards("Ac 4c 4s")
    assert point_order(parse_cards("2d Kd Ks")) == parse_cards("Kd Ks 2d")
    assert point_order(parse_cards("Kd 2c Ks")) == parse_cards("Ks Kd 2c")


def test_an_illegal_choice_names_the_legal_ones_and_changes_nothing():
    played = Round(load_game(), deck=FLUSH.format("Tc 4d 5s"))
    before = list(played.events)
    with pytest.raises(
        IllegalError, match="point Ah, bet 2; point Kh, bet 2; point 9c, bet 2; fold"
    ):
        played.act("point Th, bet 2")
    assert played.events == before and played.turn == 0
    played.act("fold")
    with pytest.raises(IllegalError, match="over"):
        played.act("fold")


@pytest.mark.parametrize(
    "bets", [[], [Bet()] * 8, [Bet(0)], [Bet(-1)], [Bet(1.5)], [Bet(1, {"Hole Bonsu": 1})]]
)
def test_bad_bets_are_refused(bets):
    with pytest.raises(IllegalError):
        Round(load_game(), bets)


@pytest.mark.parametrize("name", preset_names())
def test_random_play_ends_with_every_seat_settled_and_no_card_shown_early(name):
    rng = random.Random(3)
    for seats in [1, 2, 7] * 10:
        played = Round(load_game(name), [Bet()] * seats, rng=rng)
        while not played.is_over:
            assert not any(isinstance(event, DealerShown) for event in played.events)
            assert len(played.board) == played.game.board.size_on(played.street)
            played.act(rng.choice(played.legal_actions()))
        assert [result.seat for result in played.results] == list(range(seats))
        game, dealt = played.game, [e.street for e in played.events if isinstance(e, BoardDealt)]
        assert dealt == list(game.board.streets[1:])
        shown = [card for event in played.events for card in getattr(event, "cards", ())]
        assert (
            len(set(shown))
            == len(shown)
            == game.player.cards * seats + game.dealer.cards + game.board.size
        )


def test_a_seed_repeats_a_deal_and_no_seed_does_not():
    def deal(rng):
        return Round(load_game(), [Bet()] * 7, rng=rng).events

    assert deal(random.Random(1)) == deal(random.Random(1))
    assert deal(None) != deal(None)
