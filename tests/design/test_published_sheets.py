"""Paytables in the dress that felts, rack cards, regulations and spreadsheets give them."""

# ruff: noqa: E501 (a sheet reads best on one line)

import io
import re

import openpyxl
import pytest

from house.design import import_paytable, preview_paytable
from house.errors import InputError
from house.game import Paytable
from tests.design.helpers import side_bets, workbook

HANDS = ["Royal flush", "Straight flush", "Four of a kind", "Full house", "Flush", "Straight"]
HANDS.append("Three of a kind")
A, B = [50, 40, 30, 9, 7, 4, 3], [100, 40, 30, 8, 6, 5, 3]
FOR_ONE = [pay + 1 for pay in A]


def rows(pattern="{},{}", *columns, hands=HANDS):
    lines = zip(hands, *(columns or [A]), strict=True)
    return "".join(pattern.format(*line) + "\n" for line in lines)


def grid(*columns):
    return list(map(list, zip(HANDS, *columns, strict=True)))


def read(data, bet="Trips", cards=2, **choices):
    data = data.encode() if isinstance(data, str) else data
    return import_paytable(side_bets(cards), data, table=bet, **choices)


def ids(value):
    return re.sub(r"\W+", " ", value[-60:]) if isinstance(value, str) else "workbook"


@pytest.mark.parametrize(
    "sheet",
    [
        *(rows(f"{{}}{gap}{{}} to 1") for gap in (" - ", " – ", " — ", "—", ": ", " = ", " ... ")),
        *(rows(f"{{}}{gap}{{}}") for gap in (" - ", "-", " . . . . ", "……", "\t\t", " pays ")),
        *(rows("{}\t{}" + odds) for odds in (":1", "-1", " - 1", "/1", "-to-1", " TO 1", " to one", "x")),
        *(rows(mark + " {} {} to 1") for mark in ("-", "•", "*", "(a)", "(iv)")),
        rows("{2}. {0} {1}:1", A, range(1, 8)),
        "No.,Hand,Pays\n" + rows("{2},{0},{1}", A, range(1, 8)),
        rows("{1} to 1   {0}"),
        rows("{1}:1 for a {0}"),
        rows("{} ({} to 1)"),
        rows("({2}) {0}, {1} to 1; and", A, range(1, 8)),
        "Hand,Decimal odds\n" + rows("{},{}", FOR_ONE),
        "Hand,Pays,Description\n" + rows("{},{},Five cards"),
        rows("A {} pays {} to 1.").lower(),
        rows("{}\tx{}").upper(),
        rows("{},{},to 1"),
        rows("{},{},for,1", FOR_ONE),
        rows("{} {} for 1", FOR_ONE),
        "".join(reversed(rows().splitlines(keepends=True))),
        "Hand | Pays\n--- | ---\n" + rows("*{}* | `{}:1`"),
        "## Trips\n\n|Hand|Payout|\n|:--|--:|\n" + rows("|__{}__|**{} to 1**|") + "\n> Bet up to $100",
        "+------+------+\n| Hand | Pays |\n+------+------+\n" + rows("| {} | {} |") + "+------+",
        "TRIPS\n" + rows("{} {} to 1"),
        "Trips Bonus Paytable 2\n" + rows("{} {} to 1"),
        "Ultimate Texas Hold'em\nTrips side bet\n\nHand   Pays\n" + rows("{}   {}"),
        "Trips,Pays\n" + rows(),
        "Version,3\nApproved,12/01/2025\nHand,Pays\n" + rows() + "House edge,0.90%\nHit rate,15%",
        "Hand,Pays\n" + rows() + "Maximum payout,50000\nMinimum bet,$5",
        rows("{} {} to 1") + "Aggregate limit $50,000 per table\nPage 2",
        rows("{} {} to 1") + "Table max 500\nBets from $5 to $100\nMust be 21 or older",
        rows("{} {} to 1") + "\nRev. 2019\nGambling problem? Call 1-800-555-0100",
        rows("{} {} to 1") + "\nPlayers per table 7\nCopyright 2024",
        rows("{} {} to 1") + "The Trips wager pays even if the player folds or the dealer wins.",
        rows() + "Only the highest hand is paid. Losing wagers are collected.",
        *(rows() + f"{rest},{pay}" for rest, pay in [
            ("All other", 0), ("Anything else", "0.00"), ("Everything else", "Lose"),
            ("Two pair or less", 0), ("Less than three of a kind", "Loss"), ("Nothing", 0),
            ("All other hands", -1), ("Otherwise", "—"), ("Other", "no payout"), ("Loser", "-1"),
            ("Two pair", "N/A"), ("Two pair", "not offered"), ("Pair", "–"), ("No win", "0"),
            ("None of the above", 0), ("Everything else", "0 to 1"), ("Two pair", "X"), ("Pair", "none"),
            ("Any other hand", "$0"), ("Pair", "nil"),
        ]),
        *(rows() + f'"{note}"' for note in [
            "Pays are to 1, not for 1", "All odds are to one rather than for one",
            "Payouts are not for 1", "The original wager is returned", "Pays exclude the stake",
            "Winnings are paid in addition to the original bet", "Pays do not include the wager",
            "The player keeps the original wager", "Figures are for one deck",
            "Payouts are to 1 and not for 1", "Stakes from 5 to 100",
            "Stake is returned in addition",
        ]),
        *(rows("{},{}", FOR_ONE) + f'"{note}"' for note in [
            "All pays are for 1", "Pays are “for one”, not “to one”", "Payouts include the stake",
            "The original wager is not returned", "The house keeps the bet", "Stake included",
            "The wager is retained by the casino", "Odds are on a for-1 basis",
            "Your bet will not be returned",
        ]),
        "Hand,Pays (incl. stake)\n" + rows("{},{}", FOR_ONE),
        "Hand (paid for 1),Pays\n" + rows("{},{}", FOR_ONE),
        "Hand,Pays†\n" + rows("{},{}", FOR_ONE) + "† Includes the original bet",
        "Hand,Combinations,Probability,Pays,Return\n" + rows("{},4324,0.0003,{},0.0016"),
        "Rank\tHand\tPays\tHit frequency\n" + rows("1\t{}\t{}\t1 in 30"),
        rows(hands=["Royal", "Straight flush (non-royal)", "Four of a kind (quads)", "Boat",
                    "Any flush", "A straight", "3 of a kind or better"]),
        workbook(["Hand", "Pays"], *grid(FOR_ONE), formats={"B2:B8": '0" for 1"'}),
        workbook(["Hand", "Pays"], *grid(A), formats={"B2:B8": '#,##0.00":1"'}),
        workbook(["Submitted to the commission"], ["Revision", 4], Pays=grid(A)),
        workbook(["Trips"], ["Hand", *HANDS], ["Pays", *FOR_ONE], ["All pays are for 1"]),
    ],
    ids=ids,
)  # fmt: skip
def test_the_same_table_in_any_dress(sheet):
    done = read(sheet)
    assert [(str(line).capitalize(), pay) for line, pay in done.pays] == [
        *zip(HANDS, A, strict=True)
    ]
    assert [row.status for row in done.reading.rows].count("used") == len(HANDS)
    assert all(row.reason or row.reading for row in done.reading.rows)


@pytest.mark.parametrize(
    ("heading", "pattern", "column"),
    [
        ("Hand,Paytable A,Paytable B", "{},{},{}", "B"),
        ("Hand,Option A,Option B", "{},{},{}", "option b"),
        ("Hand,A,B", "{},{},{}", "b"),
        ("A,B", "{},{},{}", "B"),
        ("Hand,UTH-01,UTH-02", "{},{},{}", "UTH-02"),
        ("Hand,1,2", "{},{},{}", "2"),
        (",1,2", "{},{},{}", "2"),
        ("Hand,Current pays,Proposed", "{},{},{}", "Proposed"),
        ("Hand,Pays,Pays", "{},{},{}", "C"),
        ("Hand,Table A (edge 0.9%),Table B", "{},{},{}", "B"),
        (
            ",Paytable A,,Paytable B\nHand,Pays,Probability,Pays,Probability",
            "{},{},0.1,{},0.1",
            "B",
        ),
        ("Hand    Table 1    Table 2", "{}    {} to 1    {} to 1", "Table 2"),
        ("Hand Table 1 Table 2", "{} {} to 1 {} to 1", "2"),
        ("Hand Paytable A Paytable B", "{} {}:1 {}:1", "B"),
        ("Hand Pay Table A Pay Table B", "{} {}:1 {}:1", "B"),
        ("Hand A B", "{} {} {}", "B"),
        ("Hand Reno Tahoe", "{} {} {}", "Tahoe"),
        ("              Reno   Las Vegas", "{:16}{:<6}{}", "las vegas"),
        ("Hand   Schedule I   Schedule II", "{} ..... {} to 1 ..... {} to 1", "II"),
        ("| Hand | **Table A** | **Table B** |\n|---|---|---|", "| {} | {} | {} |", "B"),
    ],
)
def test_one_of_several_columns_must_be_chosen(heading, pattern, column):
    sheet = f"{heading}\n{rows(pattern, A, B)}"
    with pytest.raises(InputError, match="the pays could be in any of the columns"):
        read(sheet)
    assert [pay for _, pay in read(sheet, column=column).pays] == B
    options = read(sheet, options=True).game.options("Trips")
    assert [[pay for _, pay in table] for table in options.values()] == [A, B]


def lines(*listed):
    keys = [("hole", "pays"), ("hole", "dealer", "pays")]
    return [dict(zip(keys[len(line) - 2], line, strict=True)) for line in listed]


POCKET = lines(("AA", 30), ("AJs+", 20), ("AJo+", 10), ("22-KK", 5))
BONUS = lines(
    *(("AA", "AA", 1000), ("AA", 30), ("AKs", 25), ("AQs, AJs", 20), ("AKo", 15), ("JJ-KK", 10)),
    *(("AQo, AJo", 5), ("22-TT", 3)),
)
AA = {"royal": 100, "full house": 30, "straight flush": 50, "quads": 40, "flush": 20, "AA": 7}
TOP = "Royal flush,100\nStraight flush,50\nFour of a kind,40\nFull house,30\nFlush,20\n"


@pytest.mark.parametrize(
    ("sheet", "bet", "table"),
    [
        ("Pair of Aces\t30\nAce and Face (suited)\t20\nAce and Face (unsuited)\t10\n"
         "Pair 2s to Kings\t5", "Pocket", POCKET),
        ("Pocket aces 30:1\nSuited ace-face 20:1\nAce/face offsuit 10:1\nPairs 2-K 5:1", "Pocket", POCKET),
        ("Pair (2s through Ks);5\nA-K, A-Q or A-J unsuited;10\nAce with a king, queen or jack of the "
         "same suit;20\nTwo aces;30", "Pocket", POCKET),
        ("AA 30 to 1\nAKs, AQs, AJs 20 to 1\nAJo+ 10 to 1\n22-KK 5 to 1", "Pocket", POCKET),
        ("Aces,30\nAce with a suited face card,20\nAce and any picture off,10\nAny pair except aces,5", "Pocket", POCKET),
        ("A-A,,30\nAce & face card,suited,20\nAce & face card,off-suit,10\n"
         "Pair of twos to pair of kings,,5", "Pocket", POCKET),
        ("A-A (Player Hand) and A-A (Dealer Hand) 1000 to 1\nA-A (Player Hand Only) 30 to 1\n"
         "A-K (Suited) 25 to 1\nA-Q or A-J (Suited) 20 to 1\nA-K (Unsuited) 15 to 1\n"
         "K-K or Q-Q or J-J (High Pairs) 10 to 1\nA-Q or A-J (Unsuited) 5 to 1\n"
         "10-10 to 2-2 (Pairs) 3 to 1", "Pocket", BONUS),
        ("Player and dealer both have a pair of aces\t1,000\nAce-ace\t30\nAce-king suited\t25\n"
         "Ace-queen or ace-jack suited\t20\nAce-king unsuited\t15\nPair of jacks, queens or kings\t10\n"
         "AQ/AJ offsuit\t5\nPair of 2s - 10s\t3", "Pocket", BONUS),
        ("Pair of red aces,50\nPair of aces,25\nAny other pair,4\nAny two suited cards,1", "Pocket",
         lines(("AhAd", 50), ("AA", 25), ("22+", 4), (", ".join(f"{r}2s+" for r in "3456789TJQKA"), 1))),
        ("Ace-king,10\nAce-king of spades,5", "Pocket", lines(("AsKs", 5), ("AK", 10))),
        ("Pair of aces,30\nPair 2s to Kings,5", "Pocket", {"AA": 30, "pair": 5}),
        ("Pocket pair with three of a kind or better,80\nPocket pair,6", "Flop",
         [{"hole": "22+", "hand": "trips", "pays": 80}, {"hole": "22+", "pays": 6}]),
        *((TOP + f"{span},7", "Flop", AA) for span in [
            "Pair of aces to straight", "Straight to pair of aces", "Aces through straight",
            "Pair of aces - straight", "AA–Straight", "From a pair of aces up to a straight",
            "Pair of aces or better", "At least a pair of aces", "Pair (aces)",
            "Between a pair of aces and a straight", '"Straight, trips, two pair or pair of aces"',
        ]),
        ("Royal flush or straight flush,50\nFour of a kind/Full house,9\nJacks or better,1", "Flop",
         {"straight flush": 50, "full house": 9, "JJ": 1}),
        ("Flush,2.00E+02\nStraight,100x\nTrips,1 1/2\nTwo pair,Even money\nPair,Bet returned", "Flop",
         {"flush": 200, "straight": 100, "trips": 1.5, "two pair": 1, "pair": 0}),
        ("Flush,7\nStraight,0\nAll other,-1", "Flop", {"flush": 7, "straight": 0}),
        ("Royal flush 100% of meter\nStraight flush 10% of the jackpot\nFour of a kind $1,000\n"
         "Flush 40 for 1", "Meter",
         {"royal": "100% of Jackpot", "straight flush": "10% of Jackpot", "quads": "$1000", "flush": "40 for 1"}),
        ("Hand,Pays ($)\nRoyal,Jackpot\nQuads,300\nAll other,0\nThe wager is not returned", "Meter",
         {"royal": "100% of Jackpot", "quads": "$300"}),
        (workbook(["Royal", 1], ["Quads", 1500], formats={"B1:B1": "0%", "B2:B2": '"$"#,##0'}), "Meter",
         {"royal": "100% of Jackpot", "quads": "$1500"}),
        ("Hand   Pays for a $5 bet\nRoyal flush   100% Mega\nQuads   100% of Minor meter\nFlush   $250",
         "Meters", {"royal": "100% of Mega", "quads": "100% of Minor", "flush": "$250"}),
    ],
    ids=ids,
)  # fmt: skip
def test_cards_spans_and_money(sheet, bet, table):
    assert read(sheet, bet).pays == Paytable.parse(table, hole=bet == "Pocket", side=True)


def test_three_hole_cards_keep_their_own_ranking():
    sheet = "Mini royal,100\nTrips,30\nFlush to straight,4\nAce-king suited,2\nPair,1"
    read_as = [str(line) for line, _ in read(sheet, "Pocket", cards=3).pays]
    assert read_as[:3] == ["royal flush", "three of a kind", "flush"]


def test_a_column_of_envy_is_taken_with_the_pays():
    sheet = "Hand,Pays,Envy bonus\nRoyal flush,100%,$1000\nStraight flush,10%,$300\nQuads,$300,"
    envy = read(sheet, "Meter").game.side_bet("Meter").envy
    assert [str(pay) for _, pay in envy] == ["$1,000", "$300"]


@pytest.mark.parametrize(
    ("sheet", "bet", "message"),
    [
        ("Hand,Pays\nSix-card royal,Jackpot\n" + rows(), "Trips", "'Six-card royal' is not a hand"),
        ("Hand,Pays\nDead man's hand,see staff\n" + rows(), "Trips", "Dead man's hand"),
        ("Mini royal,100\nFlush,7", "Trips", "a hand of three cards"),
        ("Royal flush,50,spades only\nFlush,7", "Trips", "'spades only' may change"),
        ("Hand,Pays to 2\n" + rows(), "Trips", "Pays to 2"),
        (workbook(*grid(A), Notes=[["All pays are for 1"]]), "Trips", 'or "for 1"'),
        ("Five aces,500\n" + rows(), "Trips", "'Five aces' is not a hand"),
        ("Royl flush,x100\nFlush,2", "Trips", "'Royl flush' is not a hand"),
        ("Hand,Pays\nRoyal flush in spades,A new car\n" + rows(), "Trips", "in spades"),
        ("Hand,Pays\nMystery prize,A new car\n" + rows(), "Trips", "Mystery prize"),
        ("Natural royal 500 to 1\n" + rows("{} {} to 1"), "Trips", "Natural royal"),
        ("Royal flush fifty to one\nFlush 7 to 1", "Trips", "fifty"),
        ("Royal flush car\nFlush 7 to 1", "Trips", "Royal flush car"),
        (rows() + "Royal flush payout capped at $50000", "Trips", "capped"),
        ("Hand,Pays\n" + rows().replace("Flush,7", "Hand,Pays\nFlush,7"), "Trips", "second table"),
        (rows() + ",Two pair,2", "Trips", "Two pair"),
        (rows() + "Two pair,0", "Trips", "could be a push or a loss"),
        (rows() + "Two pair,", "Trips", "there is no pay"),
        (rows() + "A royal flush in diamonds pays 1000 to 1 instead", "Trips", "in diamonds"),
        (rows().replace("Royal flush", "Royal flush (both hole cards)"), "Trips", "both hole cards"),
        (rows() + "\nTable B\n" + rows("{},{}", B), "Trips", "already pays"),
        ("Hand A B\nRoyal 50 100\nFlush 7 6\nTrips     3", "Trips", "any of the columns"),
        ("Royal,50/40\nFlush,7", "Trips", "could be two pays"),
        ("Royal,51 for 1\nFlush,8", "Trips", 'or "for 1"'),
        (rows("{},{} to 1") + "The original wager is not returned", "Trips", "not returned"),
        (rows() + "Pays are to 1\nThe stake is included", "Trips", 'or "for 1"'),
        *((rows() + f'"{note}"', "Trips", 'or "for 1"') for note in [
            "The wager is kept", "The stake is not added", "Gross pays",
            "Do not read as for 1",
            "Pays represent the total amount returned", "Odds are for one where marked",
        ]),
        (rows() + "The wager is not returned whether you win or lose", "Trips", 'or "for 1"'),
        (rows() + "The royal flush pays for 1", "Trips", "flush pays for 1"),
        (rows().replace("50", "50*") + "* Paid for 1", "Trips", 'or "for 1"'),
        ("Hand,Total return\n" + rows(), "Trips", "Total return"),
        ("Hand,Probability\nFlush,0.03", "Trips", "looks like pays"),
        ("Royal flush 100% of meter\nFlush 40 to 1", "Flop", "100%.* Flop has no stake and meter"),
        ("Royal flush,Progressive\nFlush,40", "Flop", "has no stake and meter"),
        ("Royal flush,$5000\nFlush,$40", "Flop", "Flop has no stake"),
        ("Royal flush,$5000\nFlush,$40", "ante", "only a side bet"),
        ("Ace-king suited,5\nFlush,4", "ante", "only a side bet"),
        ("Royal flush,100%\nQuads,$300\nFlush,40", "Meter", "could be odds or money"),
        ("Royal flush,100%\nQuads,$300\nPays are for a $5 wager", "Meter", "another stake"),
        ("Royal flush,100%\nQuads,$300\nThe wager is returned", "Meter", "the stake is kept"),
        ("Royal flush,110%\nQuads,$300", "Meter", "more than 100%"),
        ("Royal flush,$9000\nQuads,$300", "Meter", "cannot take this table.*ever pays it"),
        ("Royal flush,100% of meter\nQuads,100% Minor", "Meters", "names none of this bet's meters"),
        ("Full house,30\nPair of aces to straight,7", "Flop", "no row says what flush pays"),
        ("Flush,20\nTrips,9\nPair to straight,7", "Flop", "another row is within it"),
        ("Pair,5\nPocket deuces,loses", "Pocket", "another row pays those cards"),
        *((f"Pair,5\n{label};9".replace(",5", ";5"), "Pocket", "is not a hand") for label in [
            "Suited connectors", "A-K suited or A-Q", "Two pair, nines", "A-K-Q", "High pair",
            "Aces and kings", "Ace with K/Q/J and a flush draw", "Dealer has aces", "75",
        ]),
        (workbook(["Royal", 1], ["Flush", 7], formats={"B1:B1": "0%"}), "Trips", "'100%'"),
        (workbook(["Royal", 50], ["Flush", 1.5], formats={"B1:B2": "0"}), "Trips", "holds 1.5"),
        (workbook(*grid(A), Approved=grid(B)), "Trips", "'Sheet', 'Approved'; name the sheet"),
    ],
    ids=ids,
)  # fmt: skip
def test_what_cannot_be_read_in_one_way_stops_the_import(sheet, bet, message):
    with pytest.raises(InputError, match=message):
        read(sheet, bet)


def test_a_letter_is_not_a_spreadsheet_s_where_the_headings_have_their_own():
    sheet = "Hand,Paytable A,Paytable B\n" + rows("{},{},{}", A, B)
    with pytest.raises(InputError, match="no column of pays called 'C'"):
        read(sheet, column="C")


def test_a_note_on_one_column_is_not_applied_to_another():
    sheet = "Hand,Table A,Table B\n" + rows("{},{},{}", A, B) + "Table B pays for 1"
    with pytest.raises(InputError, match="Table B pays for 1"):
        read(sheet, column="A")
    assert [pay for _, pay in read(sheet, column="A", odds="to").pays] == A


def test_a_short_line_among_spaced_columns_is_not_given_to_the_first():
    with pytest.raises(InputError, match="row 4"):
        read("Hand    A    B\nRoyal   50   99\nFlush   7    6\nTrips        3", column="A")


def test_what_is_hidden_is_not_read():
    book = openpyxl.load_workbook(io.BytesIO(workbook(*grid(B, A), ["Two pair", 1, 1])))
    book.active.column_dimensions["B"].hidden = book.active.row_dimensions[8].hidden = True
    book.save(saved := io.BytesIO())
    done = read(saved.getvalue())
    assert [pay for _, pay in done.pays] == A
    assert done.reading.rows[-1].reason == "it is hidden"


def test_a_preview_leads_through_each_choice():
    table = [["Hand", "Reno", "Tahoe"], ["Five aces", 500, 500], *grid(A, B)]
    sheet, picked = workbook(*grid(A), Approved=table), {}

    def preview(**more):
        picked.update(more)
        return preview_paytable(side_bets(), sheet, table="Trips", **picked).to_dict()

    assert (preview()["sheets"], preview()["game"]) == (["Sheet", "Approved"], None)
    assert preview(sheet="approved")["columns"] == ["Reno", "Tahoe"]
    statuses = [row["status"] for row in preview(column="Tahoe")["rows"]]
    assert statuses == ["passed", "unread", *["used"] * 7] and "Five aces" in preview()["problem"]
    done = preview(skip=[2, 9])
    assert done["problem"] is None and done["rows"][2]["reading"] == "royal flush: 100 to 1"
    assert list(done["game"]["side_bets"][0]["pays"].values()) == B[:-1]
    assert done["notes"] == ["Sheets not used: 'Sheet'.", "Columns not used: 'Reno'."]
