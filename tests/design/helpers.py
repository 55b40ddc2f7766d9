import csv
import io

from house.game import Game, game_to_dict, load_game


def casino(**changes):
    """Casino Hold'em, the quickest preset to solve, with a side bet that is quick to count."""
    pairs = {"name": "Pairs", "cards": "hole", "pays": {"AA": 30, "JJ": 20, "pair": 10}}
    return Game.from_dict(
        game_to_dict(load_game("casino-holdem")) | {"side_bets": [pairs]} | changes
    )


def csv_rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
