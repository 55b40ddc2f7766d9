"""Whole sheets as casinos, regulators, odds sites, PDFs and spreadsheets lay them out."""

# ruff: noqa: E501 (a sheet reads best on one line)

import io
import tomllib

import openpyxl
import pytest
import xlsxwriter
from openpyxl.styles import Font

from house.design import import_paytable, preview_paytable
from house.design.sheets.hands import read_claim
from house.errors import InputError
from house.game import Paytable, game_to_dict, load_game
from house.game.hand_names import read_hand
from tests.design.helpers import casino, side_bets, workbook
from tests.design.test_published_sheets import FOR_ONE, HANDS, A, B, grid, ids, read, rows

TO_ONE = rows("{} {} to 1")
WAYS = ["4,324", "37,260", "224,848", "3,473,184", "4,047,644", "6,180,020", "6,461,620"]


def edited(data, change):
    book = openpyxl.load_workbook(io.BytesIO(data))
    change(book.active)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "sheet",
    [
        # Return tables
        "Trips Bet — Pay Table 1\nPlayer Hand\tPays\tCombinations\tProbability\tReturn\n" + rows("{}\t{}\t{}\t0.000032\t0.001616", A, WAYS) + "All other\t-1\t113,355,660\t0.847300\t-0.847300\nTotal\t\t133,784,560\t1.000000\t-0.009018",
        "Hand Pays Combinations Probability Return\n" + rows("{} {} {} 0.000032 0.001616", A, WAYS) + "Loser -1 113,355,660 0.847300 -0.847300\nTotal 133,784,560 1.000000 -0.009018",
        "Event    Pays    Probability    Return\n" + rows("{}    {} to 1    0.0032%    0.16%") + "All other    Loss    84.73%    -84.73%\nHouse edge: 0.90%",
        "Hand\tFrequency\tPayout\n" + rows("{}\t1 in 30,940\t{}:1") + "Hit frequency 1 in 6.5\nStandard deviation 3.9",
        "Hand,Combinations,Pays\n" + rows('{0},"{2}",{1}', A, WAYS),
        # Rule filings
        "§ 665a.12. Payout odds.\n(c) The licensee shall pay out each winning Trips Wager at the following odds:\nHand Payout\n" + TO_ONE,
        "(b) Trips wagers shall be paid at no less than the following odds:\n" + rows("({2}) {0} ............ {1} to 1", A, "abcdefg"),
        rows("({2}) A {0} shall be paid at odds of {1} to 1;", A, range(1, 8)),
        "Hand\nPayout\n" + rows("{}\n{} to 1"),
        "Hand\n\nPayout\n\n" + rows("{}\n\n{} to 1\n"),
        TO_ONE.replace("Flush 7", "Page 3 of 12\nFlush 7"),
        "Effective January 1, 2026\nRevised 03/15/2025\n" + TO_ONE + "Rev. B",
        # Rack cards and felts
        "ULTIMATE TEXAS HOLD’EM®\nTRIPS PLUS\n" + rows("{}…………{} TO 1").upper() + "Only highest hand paid.\nMust be 21+. Gambling problem? Call 1-800-GAMBLER.",
        "Double Hold'em\n" + rows("{} pays {}-1") + "All other hands lose\nMalfunction voids all pays and plays",
        "Trips\nWinning hands and payouts\n" + rows("• {}: {}:1") + "Trips bet pays even if you fold.",
        TO_ONE + "$50,000 maximum aggregate payout per round\n$5 minimum, $100 maximum",
        TO_ONE + "Table limits: $5-$500\nMax payout: €25.000\n© 2024 Lucky Star Casino",
        TO_ONE + "Maximum payout 50,000 per hand\nAll other hands lose",
        rows("{} ⇒ {} to 1").replace("⇒", "->"),
        rows("{}\u00a0{}\u00a0to\u00a01"),
        rows("{}\t{} to 1 ({} for 1)", A, FOR_ONE),
        # Running text
        ", ".join(TO_ONE.splitlines()),
        "; ".join(rows("{} pays {}:1").splitlines()) + ".",
        " | ".join(rows("{} {}").splitlines()),
        " / ".join(rows("{} - {}/1").splitlines()),
        ",".join(rows().splitlines()),
        "\t".join(rows("{}\t{} to 1").splitlines()),
        "Hand Pays " + " ".join(TO_ONE.splitlines()),
        " ".join(rows("{1} to 1 {0}").splitlines()),
        "Royal flush 50 to 1 Straight flush 40 to 1 4 of a kind\n30 to 1 Full house 9 to 1 Flush 7 to 1\nStraight 4 to 1 3 of a kind 3 to 1",
        rows("{}:\n  {}"),
        rows("{}\t{}").replace("Flush\t", "Flush\t\t\t"),
        # Headings
        *(f"Hand\t{heading}\n" + rows("{}\t{}") for heading in ["Pays (to 1)", "Odds (x:1)", "Pays ($5 minimum)", "Pays to 1 ($10 bet)", "Payout odds", "Win", "Pays*", "Approved payout 2025"]),
        *(f"Hand\t{heading}\n" + rows("{}\t{}", FOR_ONE) for heading in ["Pays for 1 ($5 minimum)", "Payout (for one)", "Pays, stake included", "Odds for 1"]),
        "Beaten hand\tBad Beat pays\n" + rows("{}\t{}") + "Trips pays even if you fold\nAll payouts are subject to a table maximum of $50,000",
        "Hand,Pays,,All odds are for 1\n" + rows("{},{}", FOR_ONE),
        "Dealer's Hand\tPays\n" + rows("{}\t{}"),
        "Hand;Gewinn\n" + rows("{};{},00"),
        # Spreadsheets
        workbook(["Trips side bet"], [], ["No.", "Hand", "Pays", "Notes"], *([n, *row] for n, row in enumerate(grid(A), 1))),
        edited(workbook(["Trips paytable"], ["Hand", "Pays"], *grid(A)), lambda s: s.merge_cells("A1:B1")),
        edited(workbook(*grid(A)), lambda s: [s.merge_cells(f"B{n}:C{n}") for n in range(1, 8)]),
        workbook(["Notes"], **{"For 1": grid(FOR_ONE)}),
    ],
    ids=ids,
)  # fmt: skip
def test_it_is_read_rightly(sheet):
    assert [(str(line).capitalize(), pay) for line, pay in read(sheet).pays] == [
        *zip(HANDS, A, strict=True)
    ]


@pytest.mark.parametrize(
    ("sheet", "named"),
    [
        *((TO_ONE + note, note) for note in [
            "Pays are doubled on Tuesdays", "Both hole cards must play", "Suited hands pay double",
            "Payouts are halved after a fold", "A 5% commission is taken", "Two pair returns the bet",
            "Spades only", "Ties push", "Dealer must qualify", "Maximum payout 500 to 1",
            "Any other winning hand is paid at even odds", "Bad beat 500", "Envy bonus $50",
            "Pays shown in units of five", "Add one to each", "Jackpot", "Two pair", "2",
            "Flushes are barred", "A-Ks 1 to 1", "Ante is returned",
        ]),
        *((f"{title}\n" + rows("{}\t{}"), title) for title in [
            "Pays per 5 coins", "Payouts on a 10 unit bet", "Amounts in cents", "Prizes for a $5 bet",
            "Five of a kind 1000", "Mystery\t1000", "Natural royal\tSee staff", "Bonus\tJackpot",
        ]),
        *((f"Hand\t{heading}\n" + rows("{}\t{}"), heading) for heading in [
            "Coins", "Pays (%)", "Pays per 100", "Pays ($5 bet)", "Chips won", "Total paid", "Pays (000s)",
        ]),
        ("Hand,Pays,Doubled on Fridays\n" + rows(), "Doubled on Fridays"),
        ("Flush 7 " * 200 + "\n" + "Flush 7 " * 200 + "\n" + "Flush 7 " * 200, "over 500 hands"),
        ("Hand\tPays ($)\n" + rows("{}\t{}"), "has no stake"),
        (TO_ONE + "\nPocket Bonus\nPair of aces 30 to 1\nAny pair 5 to 1", "second table"),
        (TO_ONE + "\nPair of aces 30 to 1\nAny pair 5 to 1", "second table"),
        (TO_ONE + "All other hands lose\nPair of aces 30 to 1", "second table"),
        (TO_ONE + "Blind\nTwo pair 1 to 1", "second table"),
        ("Royal flush 100 to 1   Pair of aces 30 to 1\nFlush 7 to 1", "side by side"),
        ("Royal flush 50 to 1 Flush 7 to 1\nQuads 30 to 1 Straight 4 to 1", "side by side"),
        ("Royal flush\nFlush\nStraight\n50\n7\n4", "Royal flush"),
        (rows("{1} to 1\n{0}"), "Three of a kind"),
        ("Royal\nflush 50 to 1\nStraight 4 to 1", "Royal"),
        ("Royal flush 50 to 1 Straight flush Flush 7 to 1", "Straight flush"),
        ("Royal flush 1 500\nFlush 7\nStraight 4", "1 500"),
        ("Royal flush 50 to 1 (100 to 1 in spades)\nFlush 7 to 1", "in spades"),
        ("Royal flush\t50 to 1 (50 for 1)\nFlush\t7 to 1", "50 for 1"),
        ("Royal flush\t50 to 1 + $500\nFlush\t7 to 1", "$500"),
        ("Royal flush\t50\t2x if suited\nFlush\t7", "columns"),
        ("Hand,Pays,Note\nRoyal flush,1,500\nFlush,7\nStraight,4", "needs quotes"),
        (edited(workbook(*grid(A)), lambda s: setattr(s["B2"], "font", Font(strike=True))), "struck"),
        (edited(workbook(*grid(A)), lambda s: setattr(s["A1"], "font", Font(strike=True))), "struck"),
    ],
    ids=ids,
)  # fmt: skip
def test_it_is_refused_by_name(sheet, named):
    problem = preview_paytable(side_bets(), sheet, table="Trips").problem
    assert named.replace("\t", " | ") in (problem or "")


def test_a_last_row_that_is_a_sentence_is_a_line():
    sheet = b"Hand\tPays\nRoyal flush\t100\nStraight flush\t20\nQuads\t10\nFull house\t3\nFlush\t2\nAll other hands pay 1 to 1"
    assert import_paytable("casino-holdem", sheet).pays == load_game("casino-holdem").ante.pays


def test_a_sum_in_a_heading_is_no_unit():
    sheet = "Hand,Pays for 1 ($5 wager)\nRoyal,100% Mega\nStraight flush,100% Minor\nQuads,300"
    bet = read(sheet, "Meters").game.side_bet("Meters")
    assert (bet.net(bet.pays.lines[-1].pay) + 1) * bet.stake == 1500


@pytest.mark.parametrize(
    "heading",
    [
        "Hand,Paytable A,Envy A,Paytable B,Envy B",
        "Hand,A,Envy,B,Envy",
        ",Table A,,Table B\nHand,Pays,Envy,Pays,Envy",
    ],
)
def test_each_table_takes_its_own_envy(heading):
    sheet = f"{heading}\nRoyal flush,100%,$1000,100%,$500\nQuads,$300,,$200,$25"
    for column, envy in ("A", ["$1,000"]), ("B", ["$500", "$25"]):
        bet = read(sheet, "Meter", column=column).game.side_bet("Meter")
        assert [str(pay) for _, pay in bet.envy] == envy
    with pytest.raises(InputError, match="share one envy"):
        read(sheet, "Meter", options=True)


def test_a_formula_s_placeholder_is_no_push():
    book = xlsxwriter.Workbook(saved := io.BytesIO())
    sheet = book.add_worksheet()
    for number, row in enumerate([["Flush", 2], ["Straight", "=B1-1"]]):
        sheet.write_row(number, 0, row)
    book.close()
    with pytest.raises(InputError, match=r"row 2 .* formula"):
        read(saved.getvalue(), "ante")


def test_a_pay_merged_over_several_hands_is_that_of_each():
    sheet = edited(
        workbook(["Flush", 20], ["Straight", 7], ["Trips"], ["Two pair"]),
        lambda s: s.merge_cells("B2:B4"),
    )
    assert [pay for _, pay in read(sheet).pays] == [20, 7, 7, 7]


@pytest.mark.parametrize(("sheet", "table"), [
    ("One pair of aces\t35\nOne pair: J/J - K/K\t20\nOne pair: 2/2 - 10/10\t11", {"AA": 35, "JJ": 20, "22": 11}),
    ("AA 88 KK 44 QQ 22", {"AA": 88, "KK": 44, "QQ": 22}),
    ("AA - 88:1\nKings - 22-1", {"AA": 88, "KK": 22}),
    ("AA 35:1\nTT-KK 20:1\n22-99 11:1", {"AA": 35, "TT": 20, "22": 11}),
    ("Aces 30 Pair 5", {"AA": 30, "22": 5}),
    ("Pair of aces\t10x\nPair\t5x", {"AA": 10, "22": 5}),
])  # fmt: skip
def test_pays_are_not_taken_for_cards(sheet, table):
    assert read(sheet, "Pocket").pays.typed() == Paytable.parse(table).typed()


def test_a_comma_is_thousands_above_a_pay_of_hundreds():
    assert [pay for _, pay in read("Royal\t1,500\nQuads\t200").pays] == [1500, 200]


def test_columns_may_follow_their_hand_line_by_line():
    assert [pay for _, pay in read(rows("{}\n{} to 1\n{} to 1", A, B), column="col2").pays] == B


UNFINISHED = """
[[side_bets]]
name = "Big"  # a progressive
cards = "flop"
stake = "€5"
meters = [{ name = "Jackpot", seed = 10000, contribution = "20%" }]
pays = { flush = 1 }
"""
EUROS = "Hand;Pays;Envy\nRoyal flush;100%;1000\nQuads;1.500,00 €;\nFlush;EUR 200;"


def test_a_bet_that_has_just_been_given_its_stake_and_meter_takes_a_table():
    draft = game_to_dict(casino()) | tomllib.loads(UNFINISHED)
    bet = preview_paytable(draft, EUROS, table=["side_bets", 0, "pays"]).game.side_bet("Big")
    assert [str(pay) for _, pay in [*bet.pays, *bet.envy]] == [
        "100% of Jackpot",
        "€1,500",
        "€200",
        "€1,000",
    ]
    with pytest.raises(InputError, match="ever pays it"):
        preview_paytable(draft, "Flush,2", table="ante")


def test_the_command_fills_such_a_bet_in_its_file(cli, tmp_path):
    game = 'format = 2\nname = "Mine"\n[player]\ncards = 2\n[dealer]\nhand = "two-cards"\nqualifies = "always"\n'
    (tmp_path / "g.toml").write_text(game + UNFINISHED, encoding="utf-8")
    (tmp_path / "p.csv").write_text(EUROS, encoding="utf-8")
    told = cli(
        "paytable", "g.toml", "p.csv", "--side-bet", "big", "-o", "g.toml", cwd=tmp_path
    ).stderr
    assert "% after." in told and "before" not in told
    assert load_game(tmp_path / "g.toml").side_bet("Big").currency == "€"
    assert "# a progressive" in (tmp_path / "g.toml").read_text(encoding="utf-8")


FIXED = "Royal flush 100%\nStraight flush $5,000\n"


@pytest.mark.parametrize(
    ("table", "sheet", "why"),
    [
        *(("Progressive", FIXED + note, "fixed at $1") for note in [
            "Minimum bet $5", "$5 minimum", "Min. wager: $2", "Bets from $1 to $5", "Max bet $25",
        ]),
        ("Progressive", FIXED + "Minimum bet $1\nMaximum payout $50,000\nTable minimum $5", None),
        ("ante", "Royal flush 1:50\nFlush 1:8", "backwards"),
        ("ante", "Flush 2 to 3\nStraight 1 to 1", "backwards"),
        ("ante", "Flush 3 to 2\nStraight 1 to 2\nPair 0.25", None),
        ("ante", "Flush 2 to 1\nAll other hands lose", "cannot lose"),
        ("ante", "Flush 2 to 1\nNote: other hands lose", "cannot lose"),
        ("ante", "Flush,2\nAll other,-1", "cannot lose"),
        ("ante", "Flush,2\nAll other,no pay", None),
    ],
)  # fmt: skip
def test_what_the_wager_cannot_do_stops_the_import(table, sheet, why):
    problem = preview_paytable("double-holdem-progressive", sheet, table=table).problem
    assert why in problem if why else problem is None


def test_a_comment_on_a_cell_is_a_note_on_its_row():
    def commented(cell, text):
        def change(sheet):
            sheet[cell].comment = openpyxl.comments.Comment(text, "Desk 2")

        data = edited(workbook(["Hand", "Pays"], ["Quads", 30], ["Flush", 8]), change)
        return preview_paytable("casino-holdem", data)

    assert [pay for _, pay in commented("B1", "Desk 2:\nAll pays are for 1").pays] == [29, 7]
    assert [pay for _, pay in commented("B2", "Desk 2:\nLooks fine").pays] == [30, 8]
    assert "choose the odds" in commented("B2", "for 1").problem
    assert "row 3" in commented("B3", "Spades only").problem
    assert "row 9" in commented("D9", "Doubled on Tuesdays").problem


def test_a_preview_takes_content_and_no_path(tmp_path):
    with pytest.raises(InputError, match="content"):
        preview_paytable("casino-holdem", tmp_path / "pays.csv")


def test_an_ace_before_a_card_is_no_article():
    assert read_hand("A K high") == read_hand("ace-king high") != read_hand("a king high")
    assert read_hand("a 7 high") == read_hand("seven high")
    assert read_hand("A K-high straight") == read_hand("king-high straight")
    assert read_hand("A Ks") is read_hand("A-Ks") is read_claim("A 7 high") is None
    assert read_claim("A K high") == read_claim("ace-king high")
    assert read_claim("A Ks") == read_claim("A-Ks") is None
    table = read(TO_ONE + "A-K high 1 to 1").pays
    assert str(table.lines[-1].line) == "ace-king high"
