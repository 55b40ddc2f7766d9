import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from house import InputError, load_game
from house.cards import evaluate
from house.game import (
    Game,
    HandLine,
    game_to_dict,
    game_to_toml,
    parse_game,
    preset_names,
    rules_hash,
    rules_in_words,
)
from house.game.amounts import parse_pay
from house.game.lines import LINES
from tests.analysis.random_games import random_game

PLAIN = """format = 1
name = "Mine"
[player]
cards = 3
[dealer]
hand = "best-two"
qualifies = "pair of fours"
[ante]
if_unqualified = "even-money"
[ante.pays]
four_of_a_kind = 7
full_house = "3:2"
pair_of_jacks = 1.2
[raises]
if_unqualified = "push"
flop = { bet = [2], otherwise = "fold" }
"""
SIDE_BET = '[[side_bets]]\nname = "Side"\ncards = "hole"\npays = { flush = 4 }\n'


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ("[ante.pays]", "[Ante.PAYS]"),
        ("if_unqualified", "If-Unqualified"),
        ("if_unqualified", "if unqualified"),
        ("best-two", "Best Two"),
        ('"best-two"', "best_two  # no quotes"),
        ('"best-two"', "“best-two”"),
        ("even-money", "EVEN MONEY"),
        ("cards = 3", 'cards = "three"\nsets_point = "Flop"'),
        ("pair of fours", "Pair of 4s"),
        ("pair of fours", "a pair of 4's or better"),
        ('"pair of fours"', "44"),
        ("four_of_a_kind = 7", 'Quads = "8 for 1"'),
        ("four_of_a_kind = 7", "4 of a kind = 7 to 1"),
        ("full_house", '"Full House"'),
        ('"3:2"', "3:2"),
        ('"3:2"', '"3/2"'),
        ('"3:2"', '"3 to 2"'),
        ('"3:2"', "1.5"),
        ('"3:2"', '"1,5"'),
        ("pair_of_jacks = 1.2", '"jacks or better" = "6:5"'),
        ("pair_of_jacks", "JJ"),
        ("[2]", "2"),
        ("[2]", '["2x"]'),
    ],
)
def test_a_game_as_people_type_it(plain, typed):
    assert parse_game(PLAIN.replace(plain, typed)) == parse_game(PLAIN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_game_as_windows_saves_it(tmp_path, encoding):
    text = PLAIN.replace("Mine", "Café")
    (tmp_path / "g.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert load_game(tmp_path / "g.toml") == parse_game(text)


@pytest.mark.parametrize(
    ("plain", "typed", "message"),
    [
        ("format = 1", "format = 4\nnew_key = 1", "format: 4 is newer"),
        ("format = 1", "", "format: this key is required"),
        ("qualifies", "qualifys", "dealer.qualifys: unknown key; did you mean 'qualifies'"),
        ("[dealer]", "[deeler]", "deeler: unknown key; did you mean 'dealer'"),
        ("best-two", "best-tow", "dealer.hand: .* did you mean 'best-two'"),
        ("cards = 3", "cards = 6", "player.cards: .* 2 to 5"),
        ("cards = 3", 'cards = 2\nsets_point = "flop"', "player.sets_point: two cards"),
        ("cards = 3", 'cards = 3\nsets_point = "turn"', "preflop, flop, river"),
        ("full_house", "ful_house", "ante.pays.ful_house: .* did you mean 'full_house'"),
        ("full_house", "quads", "ante.pays.quads: 'four_of_a_kind' already pays"),
        ("full_house", "four_of_a_kind", "line 12, .* given twice"),
        ("= 7", "= -7", "ante.pays.four_of_a_kind: -7 is negative"),
        ("= 7", "= inf", "four_of_a_kind: .* finite"),
        ("= 7", "= nan", "four_of_a_kind: .* finite"),
        ("= 7", "= 1e999999", "four_of_a_kind: .* out of range"),
        ("= 7", "= true", "four_of_a_kind: true is not a pay"),
        ("= 7", "= 1000001", "above the limit of 1,000,000"),
        ("= 7", "= 1.33333", "denominator"),
        ("= 7", '= "1:9973"', "common denominator"),
        ("= 7", '= "3:0"', "divides by zero"),
        ("= 7", '= "1,500"', "could be 1500 or 1.5"),
        ("= 7", '= "1.000"', "could be 1000 or 1"),
        ("= 7", "= 1.000", "could be 1000 or 1"),
        ("= 7", '= "$300"', "only a side bet may pay money"),
        ("= 7", "= 03:02:00", "four_of_a_kind: .* is not a pay"),
        ('if_unqualified = "push"', "", "raises.if_unqualified: say what happens"),
        ('if_unqualified = "even-money"', "", "ante.if_unqualified: say what happens"),
        ("[2]", "[0]", "raises.flop.bet: .* above 0"),
        ("[2]", "[2, 2]", "listed twice"),
        ("[2]", "[1, 2, 3, 4, 5, 6, 7]", "1 to 6"),
        (', otherwise = "fold"', "", "raises.flop.otherwise: this key is required"),
        ("Mine", "\\u001b[2J", "name: .* control character"),
        ("[raises]", "[raises", "line 14"),
        ("[raises]", SIDE_BET * 2 + "[raises]", r"side_bets\[2\].name: two have this name"),
        ("[raises]", SIDE_BET.replace("flush", "quads") + "[raises]", "cannot make this hand"),
        ("[raises]", "#" * 70_000, "larger than the limit"),
    ],
)
def test_a_bad_file_gets_one_message_naming_the_key_and_the_mend(plain, typed, message):
    with pytest.raises(InputError, match=f"^mine.toml: .*{message}") as caught:
        parse_game(PLAIN.replace(plain, typed), "mine.toml")
    assert "\n" not in str(caught.value)


def test_too_many_ways_to_bet_are_refused():
    rules = game_to_dict(parse_game(PLAIN))
    streets = ("preflop", "flop", "turn", "river")
    rules["raises"] |= {street: {"bet": [1, 2, 3, 4], "otherwise": "check"} for street in streets}
    with pytest.raises(InputError, match="625 ways"):
        Game.from_dict(rules)
    rules["raises"]["only_one"] = True
    assert len(Game.from_dict(rules).raises.decisions) == 4


@pytest.mark.parametrize(
    ("typed", "decimal_comma", "pay"),
    [
        (1.2, False, "6/5"),
        ("2.00E+02", None, 200),
        ("100x", None, 100),
        ("1 1/2", None, "3/2"),
        ("1 1/2 to 1", None, "3/2"),
        ("7,500 to 1", None, 7500),
        ("Push", False, 0),
        ("even money", False, 1),
        ("10,000", False, 10_000),
        ("10,000 to 1", False, 10_000),
        ("1,000,000", False, 1_000_000),
        ("1 000", False, 1_000),
        ("1,234.5", False, "2469/2"),
        ("1.234,5", False, "2469/2"),
        ("0,125", False, "1/8"),
        ("1,500", True, "3/2"),
        ("1.5", True, "3/2"),
    ],
)
def test_pays(typed, decimal_comma, pay):
    assert parse_pay(typed, decimal_comma=decimal_comma) == Fraction(pay)


@pytest.mark.parametrize("typed", ["1.000", "10,000"])
def test_thousands_among_decimal_commas_could_be_either(typed):
    with pytest.raises(InputError, match="could be"):
        parse_pay(typed, decimal_comma=True)


def test_a_better_hand_that_pays_less_is_only_a_warning():
    whole = PLAIN.replace("[raises]", "high_card = 1\n[raises]")
    assert parse_game(whole).warnings == []
    (warning,) = map(str, parse_game(whole.replace("= 7", "= 1")).slips())
    assert warning == "ante.pays: four of a kind pays less (1 to 1) than full house (3 to 2)"
    assert load_game("double-holdem").warnings == []  # hole cards rank a straight above a flush


def test_the_least_that_a_file_must_say(tmp_path):
    path = tmp_path / "Tiny game.toml"
    path.write_text('format=1\n[player]\ncards=2\n[dealer]\nhand="two-cards"\nqualifies="always"')
    game = load_game(path)
    assert (game.name, game.raises.decisions, list(game.wagers)) == ("Tiny game", {}, ["ante"])


def test_missing_games_are_named(tmp_path):
    with pytest.raises(InputError, match="did you mean 'casino-holdem'"):
        load_game("casino-holdm")
    with pytest.raises(InputError, match=r"nowhere\.toml: cannot read it"):
        load_game(tmp_path / "nowhere.toml")
    assert load_game("Casino Hold'em") is load_game("casino-holdem")


def test_games_survive_being_written_out():
    rng = random.Random(1)
    games = [random_game(rng, "river", "high-point", "preflop turn", n % 2) for n in range(30)]
    odd = {"name": 'A "quoted" \\ name # x', "description": "two\nlines", "blind": {}}
    odd |= {"dealer": {"hand": "two-cards", "qualifies": "always"}}
    games += [*map(load_game, preset_names()), Game.from_dict(game_to_dict(games[0]) | odd)]
    for game in games:
        assert parse_game(game_to_toml(game)) == game == Game.from_dict(game_to_dict(game))
        assert ("dealer" in rules_in_words(game)[0]) == bool(game.dealer)
    assert len(set(map(rules_hash, games))) == len(games)


@given(
    st.integers(0, len(PLAIN)),
    st.integers(0, 12),
    st.text("=[]{}\"'.,:#\n -0123456789aefinx", max_size=6),
)
def test_a_slip_of_the_hand_is_read_or_refused_cleanly(start, length, typed):
    try:
        game = parse_game(PLAIN[:start] + typed + PLAIN[start + length :], "mine.toml")
    except InputError as error:
        assert str(error).startswith("mine.toml: ")
    else:
        assert parse_game(game_to_toml(game)) == game


def test_each_hand_line_begins_at_its_weakest_hand():
    assert [HandLine.parse(line.key) for line in LINES] == list(LINES)
    for name, weakest in [
        ("eight high", "8c 5d 4h 3s 2c"),
        ("ace high", "Ac 6d 4h 3s 2c"),
        ("pair", "2c 2d 3h 4s 5c"),
        ("pair of fours", "4c 4d 2h 3s 5c"),
        ("aces", "Ac Ad 2h 3s 4c"),
        ("trips", "2c 2d 2h 3s 4c"),
        ("royal", "Ac Kc Qc Jc Tc"),
    ]:
        line = HandLine.parse(name)
        assert line.lowest_value == evaluate(weakest)
        assert (HandLine.of(line.lowest_value), HandLine.of(line.lowest_value - 1)) == (
            line,
            LINES[LINES.index(line) - 1],
        )
