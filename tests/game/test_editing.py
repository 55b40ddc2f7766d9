import pytest

from house import InputError
from house.game import Game, Paytable, TableKey, game_to_dict, game_to_toml, load_game, parse_game
from house.game.files.editing import with_paytable

MINE = """# Approved in May
format = 1

[player]
cards = 2

[Dealer]
hand = "two-cards"
qualifies = "always"  # for now

[[side_bets]]
name = "Trips"
cards = "final"

# From the rack card
[side_bets.pays]
Quads = 30  # the lab asked for this
full house = 8 to 1
flush = 7
"""


def test_a_rewritten_file_keeps_its_comments_and_spellings():
    pays = Paytable.parse({"quads": 25, "full house": 8, "straight": 4})
    game = with_paytable(parse_game(MINE), "Trips", pays)
    text = game_to_toml(game, over=MINE)
    assert parse_game(text) == game
    assert text == MINE.replace("30", "25").replace("flush = 7", "straight = 4").replace(
        "full house = 8 to 1", '"full house" = "8 to 1"'
    )


def test_a_file_gains_a_table_that_it_lacked():
    game = with_paytable(parse_game(MINE), "ante", Paytable.parse({"flush": 2, "high card": 1}))
    text = game_to_toml(game, over=MINE)
    assert parse_game(text) == game and "# the lab asked for this" in text


def test_a_key_stays_with_its_side_bet():
    game = load_game()
    key = game.find_table(["side_bets", 1, "pays"])
    assert key == TableKey("side_bets", "Flop Bonus") == game.find_table("flop-bonus")
    rules = game_to_dict(game)
    del rules["side_bets"][0]
    fewer = Game.from_dict(rules)
    assert fewer.tables()[key] == game.tables()[key]
    assert key.path(fewer) == ("side_bets", 0, "pays")
    with pytest.raises(InputError, match="has no paytable"):
        fewer.find_table(TableKey("side_bets", "Hole Bonus"))
