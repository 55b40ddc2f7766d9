from pathlib import Path

import pytest

from house import InputError, Round, Strategy, load_game, parse_cards
from house.game import preset_names
from house.game.strategy.files import parse_strategy, strategy_to_toml
from house.game.strategy.shipped import casual_models, load_strategy, shipped_card

TWELVE = (Path(__file__).parents[1] / "data" / "strategies" / "twelve-lines.toml").read_text()


@pytest.mark.parametrize(
    ("plain", "typed", "message"),
    [
        (
            '"flush draw", bet',
            '"flush drow", bet',
            r"line 12: flop.rules\[4\].when: .* 'flush draw'",
        ),
        (
            'pair", bet = 2',
            'pair", bet = 3',
            r"line 10: .* a bet of 3 on the flop; write 2, or 0 to",
        ),
        ('pair", bet = 2', 'pair", bet = "check"', "line 10: .* does not offer a check"),
        ('"three to a flush"', '"three to flsh"', r"point.prefer\[6\]: .* 'three to a flush'"),
        ("[flop]", "[turn]", "line 9: .* has no bet on the turn; its player bets on the flop"),
        ('pairs board", bet', 'dealer pairs board", bet', "needs a face-up card"),
        ('pairs board", bet', 'fewer than 9 dealer outs", bet', "only on the river"),
        ("format = 1", "format = 3", "newer than this program"),
        ("format = 1", "", "format: this key is required"),
        ("[flop]", "[dealer]", "this is a game file"),
        ("rules = [", "rules = [" + "{ bet = 0 }," * 60, "limit of 63 lines"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_strategy_is_refused_with_its_place(plain, typed, message):
    with pytest.raises(InputError, match=f"^mine.toml: .*{message}"):
        parse_strategy(TWELVE.replace(plain, typed), "mine.toml", load_game())


def test_a_game_without_a_point_refuses_preferences():
    with pytest.raises(InputError, match="has no point"):
        parse_strategy(TWELVE, game=load_game("casino-holdem"))


def test_a_strategy_survives_being_written_out():
    models = casual_models(load_game("double-holdem-raise")).values()
    for strategy in [parse_strategy(TWELVE), *models]:
        assert parse_strategy(strategy_to_toml(strategy)) == strategy
    assert (parse_strategy(TWELVE).lines, len(models)) == (12, 4)


def test_a_card_is_in_words_that_a_dealer_could_say():
    point, flop = parse_strategy(TWELVE).in_words(load_game())
    assert (point.heading, point.lines[1]) == ("The point, on the flop", "Keep a straight draw.")
    assert flop.lines[-2:] == [
        "Bet 2 with a queen or higher and a pair on the board.",
        "Otherwise fold.",
    ]


@pytest.mark.parametrize("preset", preset_names())
def test_every_preset_has_a_card_that_plays_a_whole_round(preset):
    card, played = load_strategy(load_game(preset), "card"), Round(preset)
    while not played.is_over:
        played.act(card.choose(played))
    assert 1 <= card.lines <= 18


def test_strategies_by_name():
    game = load_game("casino-holdem")
    assert list(casual_models(game)) == ["calls-too-much", "folds-too-much"]
    with pytest.raises(InputError, match="did you mean 'calls-too-much'"):
        load_strategy(game, "call too much")
    assert shipped_card(game.model_copy(update={"dealer": load_game().dealer})) is None
    with pytest.raises(InputError, match="to best play"):
        load_strategy(load_game(), "highest-point").choose(Round("double-holdem"))


def one_rule(street, when, bet):
    return Strategy.from_dict({street: {"rules": [{"when": when, "bet": bet}]}})


@pytest.mark.parametrize(
    ("street", "when", "written"),
    [
        ("flop", "a pair of sixes or better", 1),
        ("preflop", "pocket pair", 1),
        ("deal", "pocket pair", 2),
        ("preflop", "a pair of sixes or better", 2),
        ("flop", "ace-king high or better", 2),
        ("flop", "gutshot", 2),
    ],
)
def test_a_strategy_is_written_in_the_oldest_format_that_holds_it(street, when, written):
    strategy = one_rule(street, when, 1)
    assert f"format = {written}\n" in strategy_to_toml(strategy)
    assert parse_strategy(strategy_to_toml(strategy)) == strategy


def test_the_first_street_has_one_part():
    with pytest.raises(InputError, match="keep one of the two"):
        Strategy.from_dict({"deal": {"rules": []}, "preflop": {"rules": []}})


def test_a_street_that_the_board_lacks_is_refused_with_those_that_it_has():
    with pytest.raises(InputError, match=r"no bet in \[turn\]; .* on the deal, in \[deal\]"):
        one_rule("turn", "flush draw", 1).check(load_game("let-it-ride"))


def test_a_bet_is_taken_back_only_where_the_game_allows_it():
    strategy, game = one_rule("deal", "not a pair or better", "Take back"), load_game("let-it-ride")
    strategy.check(game)
    assert strategy.in_words(game)[0].lines[0] == "Take it back with less than a pair."
    with pytest.raises(InputError, match="does not offer a take-back"):
        strategy.check(load_game("three-card-poker"))


@pytest.mark.parametrize(
    ("hands", "lines"), [("22+", 1), ("22+, A2+, K5+", 1), ("22+, A2+, K5+, K2s", 2)]
)
def test_each_three_terms_of_a_range_are_a_line(hands, lines):
    assert one_rule("preflop", f"hole {hands}", 4).lines == lines


@pytest.mark.parametrize(("hole", "size"), [("Kc Kd 7h 4s 2c", 1), ("Ac Ad 7h 4s 2c", 3)])
def test_a_rule_whose_size_needs_a_better_hand_does_not_apply(hole, size):
    game, held = load_game("crazy-4-poker"), parse_cards(hole)
    strategy = Strategy.from_dict({"deal": {"rules": [{"bet": 3}, {"bet": 1}]}})
    played = Round(game, deck=[*held, *parse_cards("3c 5d 8h 9s Jc")])
    assert set(played.seats[0].hole) == set(held)
    assert strategy.choose(played).move.size == size
    assert strategy.in_words(game)[0].lines == [
        "Bet 3 with a pair of aces or better.",
        "Otherwise bet 1.",
    ]


@pytest.mark.parametrize("preset", preset_names())
def test_casual_models_fit_their_game(preset):
    game = load_game(preset)
    models = casual_models(game)
    assert models
    for model in models.values():
        model.check(game)
        assert game.deal.is_holdem or "flop" not in model.description
