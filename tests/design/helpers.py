import csv
import io
from functools import cache

import openpyxl

from house.game import Game, game_to_dict, load_game


def casino(**changes):
    """Casino Hold'em, the quickest preset to solve, with a side bet that is quick to count."""
    pairs = {"name": "Pairs", "cards": "hole", "pays": {"AA": 30, "JJ": 20, "pair": 10}}
    return Game.from_dict(
        game_to_dict(load_game("casino-holdem")) | {"side_bets": [pairs]} | changes
    )


def csv_rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def workbook(*rows, formats=None, **sheets):
    """`formats` has a number format for some ranges of the first sheet."""
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells, number_format in (formats or {}).items():
        for row in book.active[cells]:
            for cell in row:
                cell.number_format = number_format
    for name, more in sheets.items():
        sheet = book.create_sheet(name)
        for row in more:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@cache
def side_bets(cards=2):
    """A game with a bet of each kind that sheets are imported to."""
    jackpot = {"name": "Jackpot", "seed": 10_000, "contribution": "20%"}
    two = [jackpot | {"name": "Mega"}, {"name": "Minor", "seed": 50, "contribution": "8%"}]
    pays = {
        "royal": "100% of Jackpot",
        "quads": "$300",
        "boat": "$50",
        "flush": "$40",
        "trips": "$9",
    }
    bets = [
        {"name": "Trips", "cards": "final", "pays": {"flush": 1}},
        {"name": "Flop", "cards": "flop", "pays": {"flush": 1}},
        {"name": "Pocket", "cards": "hole", "pays": {"pair": 1}},
        {"name": "Meter", "cards": "flop", "stake": 1, "meters": [jackpot], "pays": pays},
        {"name": "Meters", "cards": "flop", "stake": 5, "meters": two}
        | {"pays": {"royal": "100% of Mega", "quads": "100% of Minor"}},
    ]
    return casino(side_bets=bets, player={"cards": cards})


@cache
def tiny():
    """Two cards each and one on the board, which is solved in a moment."""
    pays = {"straight flush": 5, "three of a kind": 4, "straight": 1, "high card": 1}
    return Game.from_dict(
        {
            "format": 3,
            "name": "Tiny",
            "board": {"flop": 1},
            "ranking": "three-card",
            "player": {"cards": 2},
            "dealer": {"hand": "two-cards", "qualifies": "queen high"},
            "ante": {"if_unqualified": "win", "pays": pays},
            "raises": {"if_unqualified": "push", "flop": {"bet": [1], "otherwise": "fold"}},
            "side_bets": [{"name": "Pairs", "cards": "hole", "pays": {"pair": 15}}],
        }
    )
