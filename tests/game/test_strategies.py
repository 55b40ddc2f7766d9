from pathlib import Path

import pytest

from house import InputError, Round, load_game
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
        ("format = 1", "format = 2", "newer than this program"),
        ("format = 1", "", "format: this key is required"),
        ("[flop]", "[dealer]", "this is a game file"),
        ("rules = [", "rules = [" + "{ bet = 0 }," * 60, "limit of 63 lines"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_strategy_is_refused_with_its_place(plain, typed, message):
    with pytest.raises(InputError, match=f"^mine.toml: .*{message}"):
        parse_strategy(TWELVE.replace(plain, typed), "mine.toml", load_game())


def test_a_game_without_a_point_refuses_wishes():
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
    assert 1 <= card.lines <= 16


def test_strategies_by_name():
    game = load_game("casino-holdem")
    assert list(casual_models(game)) == ["calls-too-much", "folds-too-much"]
    with pytest.raises(InputError, match="did you mean 'calls-too-much'"):
        load_strategy(game, "call too much")
    assert shipped_card(game.model_copy(update={"dealer": load_game().dealer})) is None
    with pytest.raises(InputError, match="to best play"):
        load_strategy(load_game(), "highest-point").choose(Round("double-holdem"))
