import datetime
from fractions import Fraction

import pytest

from house.design.importing import MAX_SHEET_BYTES, import_paytable, read_paytable
from house.errors import InputError
from house.game import HandLine, game_to_toml, load_game, parse_game
from tests.design.helpers import casino, side_bets, workbook

PAYS = {"royal flush": 1000, "full house": 3, "flush": Fraction(3, 2), "high card": 1}


def read(data, **options):
    return {str(line): pay for line, pay in read_paytable(data, "pays", **options)}


SHEETS = {
    "paste": "Royal flush\t1,000\r\nFull house\t3\r\nFlush\t3:2\r\nAll other\t1\r\n",
    "titles, blanks and notes": (
        "Table B, draft\nVersion,2\n,,\n,Hand,Pays\n\n,Royal Flush*,1000 to 1\n,Boat,3-1\n"
        ",Flush,3/2\n,High card,even money\n\n,House edge,2.5%\n,Total,1005.5\n"
    ),
    "semicolons": "Blatt;Gewinn\nRoyal flush;1000\nFull house;3,00\nFlush;1,500\nHigh card;1\n",
    "decimal commas in a paste": "Royal\t1 000\nFull house\t3\nFlush\t1,5\nHigh card\t1",
    "quoted commas": 'Royal,"1.000,00"\nFull house,3\nFlush,"1,5"\nHigh card,1',
    "three decimals": "Royal,1000.000\nFull house,3.000\nFlush,1.500\nHigh card,1.000",
    "utf-16": "Royal\t1000\nFull house\t3\nFlush\t1.5\nHigh card\t1".encode("utf-16"),
    "the rest": "Royal,1000\nFull house,3\nFlush,1.5\nStraight or less,1",
    "pays first": "Pays,Hand\n1000,Royal\n3,Full house\n1.5,Flush\n1,High card",
    "for one": "Hand,Pays (for 1)\nRoyal,1001\nFull house,4\nFlush,2.5\nHigh card,1 to 1",
    "for one in a title": ",Odds are for 1\nHand,A\nRoyal,1001\nBoat,4\nFlush,2.5\nOther,2",
    "for one deck": "Pays for 1 deck\nRoyal,1000\nFull house,3\nFlush,1.5\nOther,1",
    "for one in a note": "Royal,1001\nFull house,4\nFlush,2.5\nOther,2\n\nPays are for one",
    "a return table": (
        "Hand,Combinations,Probability,True odds,Pays\nRoyal,4,0.0001,649739,1000\n"
        "Full house,44,0.02,693,3\nFlush,99,0.03,508,1.5\nHigh card,88,0.5,1,1"
    ),
    "odds in three cells": "Royal,1000,to,1\nFull house,4,for,1\nFlush,3,to,2\nHigh card,1,to,1",
    "from a document": "Payouts\nRoyal flush 1,000 to 1\nFull house ... 3\nFlush: 3:2\nOther = 1",
    "a web page's table": "| Hand | Pays |\n|---|---|\n| Royal | 1000 |\n| Full house | 3 |\n"
    "| Flush | 1.5 |\n| High card | 1 |",
    "across": "Hand\tRoyal\tFull house\tFlush\tHigh card\nPays\t1000\t3\t1.5\t1",
    "workbook": workbook(
        ["My game"],
        ["Saved", datetime.date(2026, 1, 2)],
        [],
        [None, "Hand", "Pays"],
        [None, "Royal flush", 1000],
        [None, "Full house", 3.0],
        [],
        [None, "Flush", "3:2"],
        [None, "High card", 1],
    ),
}


@pytest.mark.parametrize("name", SHEETS)
def test_every_layout_gives_the_same_table(name):
    assert read(SHEETS[name]) == PAYS


def test_a_title_that_is_also_a_hand_and_a_losing_row_are_passed_over():
    sheet = "Trips\nQuads,30\nTrips,3\nAll other,Loss\nNo hand at all,-1"
    assert read(sheet) == {"four of a kind": 30, "three of a kind": 3}


def test_numbers_are_pairs_only_in_the_column_of_hands():
    assert read("Royal,88\nFlush,44\n44,22") == {
        "royal flush": 88,
        "flush": 44,
        "pair of fours": 22,
    }


def test_a_formula_s_repeating_decimal_is_its_fraction():
    assert read(workbook(["Flush", 4 / 3], ["Straight", 1.2], ["Trips", 1.125])) == {
        "flush": Fraction(4, 3),
        "straight": Fraction(6, 5),
        "three of a kind": Fraction(9, 8),
    }


def test_hole_cards_rank_a_straight_above_a_flush():
    done = import_paytable(side_bets(3), b"Flush,4\nStraight,5\nPair,1", table="Pocket")
    assert [str(line) for line, _ in done.pays] == ["straight", "flush", "pair"]


@pytest.mark.parametrize(
    ("cell", "became"),
    [
        *((text, "a time") for text in ("3:02", "03:02", "3:02:00", "3:02 AM", "100:01:00")),
        *((text, "a time") for text in ("0.126388889", "0,1264", "4.167361111")),
        *((text, "a date") for text in ("2-Mar", "Mar-02", "02. Mrz", "3/2/2026", "02.03.2026")),
        *((text, "a date") for text in ("2026-03-02", "03/02", "46083", "3月2日")),
        (datetime.time(3, 2), "a time"),
        (datetime.timedelta(hours=100, minutes=1), "a time"),
        (datetime.datetime(2026, 3, 2), "a date"),
        (182 / 1440, "a time"),
    ],
)
def test_odds_that_became_a_time_or_a_date_are_named(cell, became):
    sheets = [workbook(["Hand", "Pays"], ["Royal", 100], ["Flush", cell])]
    if isinstance(cell, str):
        sheets.append(f"Hand\tPays\nRoyal\t100\nFlush\t{cell}")
    for sheet in sheets:
        with pytest.raises(InputError, match=rf"pays: row 3 \('Flush.* into .*{became}.*3 to 2"):
            read(sheet)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("", "no hands found"),
        ("Hand,Pays\nRoyl flsh,100\nFlush,2", "row 2 .*: 'Royl flsh' is not a hand"),
        ("Royl flsh,100\nFlush,2", "row 1 .*: 'Royl flsh' is not a hand"),
        ("Royal,100\nFlsh,2", "row 2 .*: 'Flsh' is not a hand"),
        ("Royal,100\nFlsh,two\nPair,1", "row 2 .*: 'Flsh' is not a hand"),
        ("Royal,100\n,2\nPair,1", "row 2 .* not understood"),
        ("Hand,Pays\nRoyal,\nFlush,2", r"row 2 \('Royal'\): there is no pay"),
        ("Royal,\nHand,Pays\nFlush,", "no hands found with pays"),
        ("Royal,jackpot\nFlush,2", "'jackpot' is a share of a meter"),
        ("Royal,#REF!\nFlush,2", "'#ref!' is not a pay"),
        ("Royal,100\nFlush,-2", "negative"),
        ("Royal,loses\nFlush,2", "this loses, but a worse hand is paid"),
        ("Quads,5\nFour of a kind,6", "row 2 .*: another row already pays four of a kind"),
        ("Royal,1,000\nFlush,2", "needs quotes"),
        ("Hand,Pays\nRoyal,100\nFlush,1,5", "needs quotes"),
        ("Hand,Pays,Note\nRoyal,1,000\nFlush,2", "needs quotes"),
        ("Royal\t1,500\nFlush\t2", "could be 1500 or 1.5"),
        ("Royal\t1.000\nFlush\t2", "could be 1000 or 1"),
        ("Royal\t1.000 to 1\nFlush\t2 to 1", "could be 1000 or 1"),
        ("Royal;1.000\nFlush;1,5", "could be 1000 or 1"),
        ("Royal,100,,Quads,30\nFlush,2,,Trips,3", "more than one table"),
        ("Hand,Pays,Hand,Prize\nRoyal,100,Quads,30\nFlush,2,Trips,3", "more than one table"),
        (workbook(["Royal", "=50*2"], ["Flush", 2]), "saved without its value"),
        (workbook(["Royal", True], ["Flush", 2]), "row 1 .*TRUE"),
        ("Flush,2\n" * 3_000, "over 5,000 cells"),
        ("x" * (MAX_SHEET_BYTES + 1), "larger than the limit"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "workbook",
)
def test_what_could_be_misread_is_refused(sheet, message):
    with pytest.raises(InputError, match=message):
        read(sheet)


def test_one_of_several_columns_is_chosen_by_heading_or_letter():
    sheet = "Hand,Reno,Las Vegas\nRoyal,100,200\nFlush,2,3"
    with pytest.raises(InputError, match="'Reno', 'Las Vegas'; keep one, or name it"):
        read(sheet)
    assert read(sheet, column="las-vegas") == {"royal flush": 200, "flush": 3}
    assert read(sheet, column="b") == {"royal flush": 100, "flush": 2}
    with pytest.raises(InputError, match="no column of pays called 'Macau'"):
        read(sheet, column="Macau")


def test_tables_are_found_by_name_or_key():
    game = load_game("ultimate-texas-holdem")
    assert game.find_table() == ("blind", "pays")
    assert game.find_table("Ante") == game.find_table("ante.pays") == ("ante", "pays")
    assert game.find_table("trips") == game.find_table(["side_bets", 0, "pays"])
    with pytest.raises(InputError, match="no paytable 'blnd'; did you mean 'blind'"):
        game.find_table("blnd")


def test_the_command_changes_one_table_and_nothing_else(cli, tmp_path):
    (tmp_path / "pays.xlsx").write_bytes(workbook(["Straight", 6], ["Flush", 3], ["Pair", 1]))
    done = cli("paytable", "double-holdem", "pays.xlsx", "--side-bet", "hole bonus", cwd=tmp_path)
    game, before = parse_game(done.stdout), load_game("double-holdem")
    assert "Warning" not in done.stderr
    assert game.side_bets[0].pays.lines[0] == (HandLine.parse("straight"), 6)
    assert (game.ante, game.side_bets[1]) == (before.ante, before.side_bets[1])


def test_the_command_leaves_the_game_file_alone_when_the_sheet_is_bad(cli, tmp_path):
    (tmp_path / "pays.csv").write_text("Flush,03:02:00\n")
    (tmp_path / "mine.toml").write_text(held := game_to_toml(load_game()))
    done = cli("paytable", "mine.toml", "pays.csv", "-o", "mine.toml", cwd=tmp_path, code=2)
    assert "pays.csv: row 1 ('Flush | 03:02:00')" in done.stderr
    assert (tmp_path / "mine.toml").read_text() == held


def test_the_command_shows_every_row_and_the_edge_and_keeps_comments(cli, tmp_path):
    (tmp_path / "g.toml").write_text("# Agreed with Reno\n" + game_to_toml(casino()))
    (tmp_path / "p.csv").write_text("Hand,A,B\nFive aces,9,9\nAA,31,101\nAny pair,12,17\nOther,0,0")
    asked = ["paytable", "g.toml", "p.csv", "--side-bet", "Pairs", "--options", "--odds", "for"]
    told = cli(*asked, cwd=tmp_path, code=2).stderr
    assert "'Five aces' is not a hand" in told and "add --skip 2" in told
    told = cli(*asked, "--skip", "2", "-o", "g.toml", cwd=tmp_path).stderr
    assert "pair of aces: 31 for 1 | 101 for 1" in told and "passed over: it loses" in told
    before, first = 1 - (31 * 6 + 21 * 18 + 11 * 54) / 1326, 1 - (31 * 6 + 12 * 72) / 1326
    assert f"House edge of Pairs: {before:.4%} before, {first:.4%} with option A" in told
    assert "favours the player" in told
    assert (tmp_path / "g.toml").read_text().startswith("# Agreed with Reno\n")
    assert list(load_game(tmp_path / "g.toml").options("Pairs")) == ["A", "B"]
