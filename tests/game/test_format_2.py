import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from house import Bet, InputError, Round
from house.cards import DECK, parse_cards
from house.game import (
    Game,
    Paytable,
    game_to_dict,
    game_to_toml,
    load_game,
    parse_game,
    preset_names,
    rules_hash,
    rules_in_words,
)
from house.game.files.editing import pick_options, with_options, with_paytable
from house.game.round import DealerCardShown
from house.game.settlement import Reason

STORED = (Path(__file__).parents[1] / "stored" / "v2" / "game.toml").read_text("utf-8")
EVERYTHING = parse_game(STORED)


def test_the_stored_file_keeps_its_hash_however_it_is_written():
    for game in (
        EVERYTHING,
        parse_game(game_to_toml(EVERYTHING)),
        Game.from_dict(json.loads(json.dumps(game_to_dict(EVERYTHING), sort_keys=True))),
        Game(**dict(EVERYTHING)),
    ):
        assert game == EVERYTHING and hash(game) == hash(EVERYTHING)
        assert rules_hash(game).startswith("d16881225d20ec95bd4d30adf8795b47")


def test_a_game_is_written_in_the_least_format_that_can_say_it():
    rules = game_to_dict(load_game()) | {"format": 2}
    rules["dealer"] |= {"wins_ties": False, "shows": 0}
    first = rules["side_bets"][0]
    first["lines"] = [{"hand": hand, "pays": pay} for hand, pay in first.pop("pays").items()]
    assert Game.from_dict(rules) == load_game() and Game.from_dict(rules).format == 1
    rules["dealer"]["wins_ties"] = True
    assert game_to_dict(Game.from_dict(rules | {"format": 1}))["format"] == 2


def test_for_1_and_currency_signs_are_shown_but_not_hashed():
    other = parse_game(STORED.replace("€", "$").replace('"3 for 1"', "2"))
    assert rules_hash(other) == rules_hash(EVERYTHING)
    assert (EVERYTHING.ante.pays.show(2), other.ante.pays.show(2)) == ("3 for 1", "2 to 1")
    assert "costs €2.50" in rules_in_words(EVERYTHING)[-1]


@pytest.mark.parametrize(
    ("plain", "typed", "message"),
    [
        ('"AsKs"', '"AKx"', r"side_bets\[1\].lines\[2\].hole: 'AKx' is not a range; write"),
        ("10% of Mega", "10% of Mego", "pays.straight_flush: .*no meter .* did you mean 'Mega'"),
        ("10% of Mega", "110% of Mega", "pays.straight_flush: '110%' is more than 100%; write"),
        ("10% of Mega", "10%", "names no meter"),
        ("stake = 2.5", "", r"side_bets\[3\].stake: .* add a stake"),
        ('"100% of Minor"', "50", r"meters\[2\]: no line of the paytable ever pays it"),
        ('"Minor", seed', '"mega", seed', "no meter 'Minor'"),
        ('"5%"', '"90%"', "meters: the contributions add up to more than 100%"),
        ('"5%"', "0.05", 'could be "5%" or "0.05%"'),
        ('"€50"', '"$50"', "use one currency"),
        ('"€12.50"', "12", "envy.straight_flush: envy is a sum"),
        ('in_play = "Rich"', 'in_play = "Rch"', "ante.in_play: .* did you mean 'Rich'"),
        ('in_play = "Rich"', "pays = { pair = 1 }", "ante.options: .* keep one"),
        ('"hole"', '"hole"\npays = { pair = 1 }', "lines: this takes the place of `pays`"),
        ('"hole"', '"hole"\npaid_on = "player-beaten"', "paid_on: hole cards alone"),
        ("cards = 3", "cards = 2", "uses: two cards make no V"),
        ('{ hole = "22+",', '{ dealer = "AKs",', r"B\[1\].dealer: .* cannot be counted exactly"),
        ("shows = 1", "shows = 2", "dealer.shows: .* 0 cards or 1"),
        ("shows = 1", 'qualifies = "pair"', "dealer.calls: this takes the place of `qualifies`"),
        ("77+, AJ+", "AKs", "dealer.calls.3.5: .* ranks alone"),
        ('"3.5" =', "3.5 =", "needs quotes"),
        ("[2, 3.5]", "[2, 3]", "one range for each size of raise: 2, 3"),
        ('"fold"', '"check"', "raises once or folds"),
        ("full_house = 2,", "full_house = 500000,", "raises.pays: .* limit"),
        ("lines = [", "lines = [" + "{ pays = 1 }," * 30, "limit is 32"),
        (
            "options.Lean",
            "".join(f"options.{n} = {{ pair = 1 }}\n" for n in range(11)) + "options.L",
            "up to 12",
        ),
    ],
    ids=lambda text: text[:24],
)
def test_a_fault_gets_its_key_and_its_mend(plain, typed, message):
    with pytest.raises(InputError, match=message):
        parse_game(STORED.replace(plain, typed))


def test_faults_between_keys_are_found_beside_the_others():
    rules = game_to_dict(EVERYTHING)
    del rules["ante"]["if_unqualified"], rules["side_bets"][2]["stake"]
    rules["side_bets"][0]["uses"], rules["max_payout"] = "both-hands", "lots"
    assert [fault.key[-1] for fault in Game.faults(rules)] == [
        "if_unqualified",
        "uses",
        "stake",
        "max_payout",
    ]


@given(st.integers(0, len(STORED)), st.integers(0, 30), st.text('=[]{}",%$\n 01Aa', max_size=4))
def test_a_slip_of_the_hand_is_read_or_refused_cleanly(start, length, typed):
    try:
        game = parse_game(STORED[:start] + typed + STORED[start + length :], "mine.toml")
    except InputError as error:
        assert str(error).startswith("mine.toml: ")
    else:
        assert parse_game(game_to_toml(game)) == game and rules_in_words(game)


@pytest.mark.parametrize(
    ("plain", "typed", "warning"),
    [
        ('hole = "AsKs"', 'hole = "AA", dealer = "AsAh"', "side_bets[1].lines[2]: AA and dealer"),
        (
            'hole = "AsKs"',
            'hole = "A2+, 22+"',
            "side_bets[1].lines[3]: JJ+, A2s-A5s with pair is never",
        ),
        ("flush = 9\n", "high_card = 0\n", "side_bets[3].pays: this pays on every hand"),
        ('"3:2", high_card = 1', "2", "ante.options.Lean: a win with less than flush only pushes"),
    ],
)
def test_what_looks_like_a_slip_is_warned_of(plain, typed, warning):
    slips = set(map(str, parse_game(STORED.replace(plain, typed)).slips()))
    (found,) = slips - set(map(str, parse_game(STORED).slips()))
    assert found.startswith(warning)


def test_no_preset_has_a_warning():
    assert [warning for name in preset_names() for warning in load_game(name).warnings] == []


def test_picking_an_option_changes_the_rules_and_keeps_the_order():
    picked = pick_options(EVERYTHING, ["double=b", "ante = Lean"])
    assert (picked.ante.in_play, list(picked.options("Double"))) == ("Lean", ["A", "B"])
    assert picked.side_bet("Double").pays == EVERYTHING.options("Double")["B"]
    assert rules_hash(picked) != rules_hash(EVERYTHING)
    assert parse_game(game_to_toml(picked)) == picked
    for pick, message in [("Double=C", "use one of: A, B"), ("Pocket=A", "these have"), ("B", "=")]:
        with pytest.raises(InputError, match=message):
            pick_options(EVERYTHING, [pick])


def test_every_table_can_be_replaced_in_its_authors_file():
    flush = Paytable.parse({"flush": 3, "high card": 1})
    changed = [
        with_paytable(EVERYTHING, key, flush) for key in ("ante", "raises", "Pocket", "Double")
    ]
    changed += [
        with_options(EVERYTHING, key, {"X": flush, "Y": flush}) for key in ("ante", "Pocket")
    ]
    assert changed[0].options("ante") == {"Lean": EVERYTHING.options("ante")["Lean"], "Rich": flush}
    for game in changed:
        text = game_to_toml(game, over=STORED)
        assert parse_game(text) == game != EVERYTHING and text.startswith("# Format 2 with")


def played(game, cards, bets, *choices, **more):
    top = parse_cards(cards)
    round_ = Round(game, bets, deck=[*top, *(card for card in DECK if card not in top)], **more)
    for choice in choices:
        round_.act(choice)
    return round_


def test_the_dealer_calls_each_raise_by_its_own_range():
    cards = "2c 3d  4c 5d  Ks 4h  Kd Kh 9s 8s Jd"
    round_ = played("wpt-all-in-10x", cards, [Bet(), Bet()], "bet 5", "bet 10")
    assert [(one.showdown.qualified, one.net) for one in round_.results] == [(True, -6), (False, 1)]


@pytest.mark.parametrize(
    ("cards", "nets"),
    [
        ("Qs Qd 2c  Qh Qc 2d  As Kd 9h 7c 5s", [-1, -2]),  # a tie goes to the dealer
        ("Qs Qd 2c  Jh Jc 2d  Qh Kd Kh 7c 5s", [2, 4]),  # the raise is paid by its table
    ],
)
def test_ties_to_the_dealer_and_a_table_on_the_raise(cards, nets):
    round_ = played(EVERYTHING, cards, [Bet()])
    assert DealerCardShown(parse_cards(cards)[3]) in round_.events
    round_.act("point Qs, bet 2")
    assert [wager.net for wager in round_.results[0].wagers] == nets
    assert round_.results[0].wagers[0].reason is (Reason.WON if nets[0] > 0 else Reason.TIE_LOST)


def jackpot_game(cards):
    rules = game_to_dict(load_game("double-holdem-progressive"))
    rules["side_bets"][1]["cards"] = cards
    return Game.from_dict(rules | {"player": {"cards": 2}, "side_bets": rules["side_bets"][1:]})


JACKPOT, IN = ("Progressive", "Jackpot"), Bet(side_bets={"Progressive": 1})


def side_nets(round_):
    return [[result.net for result in seat.side_bets] for seat in round_.results]


def test_two_seats_with_one_royal_share_the_meter_and_a_new_seed():
    cards = "2c 3d  4c 5d  6c 7d  8c 9d 2d  As Ks Qs Js Ts"
    meters = {JACKPOT: 50_000 - Fraction(2, 5)}
    round_ = played(jackpot_game("final"), cards, [IN, IN, Bet()], *["fold"] * 3, meters=meters)
    assert side_nets(round_) == [[29_999, 500], [29_999, 500], []]
    assert round_.results[0].side_bets[1].reason is Reason.ENVY
    assert round_.meters == {JACKPOT: 10_000}


def test_a_smaller_share_is_paid_before_the_whole_meter():
    cards = "As Ks  9s 8s  2c 2d  8c 9d 3d  Qs Js Ts 4h 5h"
    meters = {JACKPOT: 20_000 - Fraction(3, 5)}
    round_ = played(jackpot_game("flop"), cards, [IN] * 3, *["fold"] * 3, meters=meters)
    assert side_nets(round_) == [[17_999, 100], [1_999, 500], [-1, 500, 100]]


def test_a_meter_gains_its_contribution_and_a_stake_is_fixed():
    game = jackpot_game("flop")
    assert played(game, "2c 7d", [IN]).meters == {JACKPOT: Fraction("10000.2")}
    with pytest.raises(InputError, match="takes a stake of 1, not 5"):
        Round(game, [Bet(side_bets={"Progressive": 5})])
    with pytest.raises(InputError, match="has no meter"):
        Round(game, meters={"Jackpot": 5})
