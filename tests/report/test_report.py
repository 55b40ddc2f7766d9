import re
from dataclasses import replace
from importlib.metadata import version

import openpyxl
import pytest

from house.analysis import analyze, reprice
from house.analysis.caps import analyze_cap
from house.errors import InputError
from house.game import game_to_toml, rules_hash
from house.report import Studies, TableTerms, render_report, study_game, write_report
from house.report.sections.examples import find_examples
from house.report.sections.wagers import each_wager
from tests.design.helpers import casino
from tests.report.helpers import NAME, SIDE_NAME, held, labelled, pdf_pages, text_of


def test_the_page_has_everything_that_a_lab_asks_for(standard):
    text = text_of(standard)
    for expected in [
        "House edge: 2.7745852623% of the ante",
        "Element of risk 1.0986%",
        "RTP per ante 97.2254%",
        "Player folds 23.7217%",
        "The dealer needs a pair of fours or better to qualify.",
        "at most two hole cards: the two outer cards of the V never play together.",
        "No card of the dealer's is seen until the last decision is made.",
        "CHIP TRAY",
        *("A win Player", "A loss Player", "A tie Player", "A fold Player", "qualify Player"),
        "Only now, after the last decision, burn a card and deal the dealer's three cards face up.",
        "Dealer does not qualify pay by the table push",
        "Template. These rulings",
        "deal a packet of three cards face down to each player",
        "How to play You place an ante",
        "Your hand is the best five cards from the five on the board and at most two hole cards",
        "Point: highest Point: middle Point: lowest",
        "Highest card always the point",
        "straight flush 40 to 1 459.42 to 1 48 0.00217195",  # 48 of 22,100
        "Total 5,581,304,544,816,000 1.00000000 −0.02774585",
        "90% from to 95% from to 99% from to",
        "Main game, in antes royal flush 102",
        "22,100 holdings × 18,424 flops × 1,035 run-outs × 13,244 dealer hands",
        "No player sees another's cards",
        f"double-holdem {version('double-holdem')}",
        rules_hash(standard.game),
    ]:
        assert expected in text


def test_the_page_stands_alone_and_names_stay_text(hostile):
    page = render_report(hostile, "html").decode()
    assert not re.search(r"<(script|img|link|iframe)|url\(|@import|href=\"[^#]", page)
    assert page.count("</style>") == 1
    assert NAME in text_of(hostile) and SIDE_NAME in text_of(hostile)
    assert "(favours the player)" in text_of(hostile)


def test_a_bet_that_cannot_lose_is_warned_of(hostile):
    text = text_of(
        held(hostile, side_bets=[{"name": "Sure", "cards": "hole", "pays": {"other": 1}}])
    )
    assert text.count("Sure: this bet pays on every hand and favours the player") == 2


def test_every_option_and_meter_is_in_the_report(commissioned):
    text = text_of(commissioned)
    low, high = next(iter(commissioned.options.values())).values()
    for expected in [
        "Line Low (in play) High royal flush 50 to 1 90 to 1 flush 2 to 1 1 to 1",
        f"House edge {low.house_edge:.4%} {high.house_edge:.4%}".replace("-", "−"),
        "Ante, option High: the whole round",
        "Line A (in play) B pair of aces 30 to 1 25 to 1 pair of jacks 12 to 1 20 to 1",
        "Hit rate 5.8824% 5.8824%",
        "AA and dealer AA 500 to 1 270,724 to 1",
        # Quads are 624 of 2,598,960 hands, so the mean is 500 + 0.25 × 4,165.
        "Mini €500 5.00% 4,165 €1,541.25",
        "77+ is that pair or a higher one",
        "€10 on the ante",
        "RTP against the Mega meter",
        "RTP against the Mini meter",
        "Players with the bet 1 2 3 4 5 6 7",
        "Jackpot Bet Optional, at a fixed stake €5 €5",
    ]:
        assert expected in text


def test_each_example_is_the_ending_that_it_names(standard, commissioned):
    for analysis in (standard, commissioned):
        endings = {
            name: example.played.results[0].showdown
            for name, example in find_examples(analysis).items()
        }
        assert endings.pop("A fold") is None
        assert not endings.pop("A dealer who does not qualify").qualified
        assert {name: (one.qualified, one.result) for name, one in endings.items()} == {
            f"A {result}": (True, result) for result in ("win", "loss", "tie")
        }
        assert "not best" not in text_of(analysis)


def test_a_table_typed_for_one_is_shown_so(hostile):
    bet = {"name": "Pairs", "cards": "hole", "pays": {"pair": "15 for 1"}}
    text = text_of(held(hostile, side_bets=[bet]))
    assert "pair 15 for 1" in text.partition("How to play")[2] and "14 to 1" not in text


def test_limits_and_a_maximum_payout_are_in_money(hostile):
    assert "the casino's to choose" in text_of(hostile)
    terms = TableTerms("$5", "1,000", 50, max_payout="$51,000")
    text = text_of(hostile, terms=terms)
    assert "Bet on the flop 2× the ante 10 2,000" in text and "casino's to choose" not in text
    assert "The cap does not touch an ante of up to 500." in text  # a royal flush nets 102
    assert "1,000 51,000 yes at most" in text
    studies = Studies(cap=analyze_cap(hostile, terms.max_payout, [5, 1000]))
    exact = analyze(casino(max_payout=51)).house_edge
    text = text_of(hostile, terms=terms, studies=studies)
    assert f"1,000 51,000 yes {exact:.4%}" in text
    for typed, cause in [(("five",), "smallest ante"), ((9, 5), "above"), ((1, 0), "is 0")]:
        with pytest.raises(InputError, match=cause):
            TableTerms(*typed)


def test_the_wagers_add_up_to_the_round_under_a_cap():
    blind = {"if_unqualified": "push", "pays": {"flush": "4:3"}, "pays_on_loss": {"quads": 25}}
    capped = reprice(analyze(casino()), casino(blind=blind, max_payout=15))
    parts = each_wager(capped)
    assert [part.title for part in parts] == ["Ante", "Blind", "Bet on the flop", "Payout cap"]
    assert sum(part.table.expected_return for part in parts) == capped.expected_return
    assert {sum(row.count for row in part.table.outcomes) for part in parts} == {capped.deals}
    assert ("four of a kind, beaten", "25 to 1") in [tuple(map(str, row)) for row in parts[1].words]
    with pytest.raises(InputError, match="needs exact figures"):
        render_report(capped)
    text = text_of(replace(capped, strategy_held=False))
    assert "Good to know" in text and text.count("is capped at 15 antes") == 3
    assert "royal flush: a win of 310/3, cut to 15 −265/3" in text and "0.000 to 1" not in text


def test_a_game_decided_before_the_flop_gets_its_chart():
    raises = {"if_unqualified": "push", "preflop": {"bet": [1, 3], "otherwise": "fold"}}
    text = text_of(analyze(casino(raises=raises, side_bets=[])))
    assert "Holding Frequency Bet 3 Bet 1" in text and "pair 5.9%" in text
    assert "Best bet before the flop" in text and "Side bets" not in text


def test_the_command_writes_each_file_by_its_extension(cli, hostile, tmp_path):
    (tmp_path / "g.toml").write_text(game_to_toml(hostile.game))
    names = "r.HTML", "r.xlsx", "r.csv", "r.pdf"
    done = cli("report", "g.toml", *(f"-o{name}" for name in names), cwd=tmp_path)
    assert "add --casual" in done.stderr and "add --protection" in done.stderr
    studies = study_game(hostile, casual=False)
    assert (tmp_path / "r.HTML").read_bytes() == render_report(hostile, "html", studies=studies)
    assert (tmp_path / "r.csv").read_bytes() == render_report(hostile, "csv", studies=studies)
    assert rules_hash(hostile.game) in pdf_pages((tmp_path / "r.pdf").read_bytes())[0]
    summary = labelled(openpyxl.load_workbook(tmp_path / "r.xlsx", data_only=True)["Summary"])
    assert summary["House edge"] == pytest.approx(hostile.house_edge)
    write_report(hostile.game, *(tmp_path / name for name in names))  # onto its own output
    assert "must end in .pdf" in cli("report", "-o", "r.docx", code=2).stderr
    assert "no folder" in cli("report", "-o", tmp_path / "none" / "r.csv", code=2).stderr


def test_no_other_kind_of_file_is_replaced(hostile, tmp_path):
    openpyxl.Workbook().save(tmp_path / "mine.xlsx")
    for name, text in {"mine.csv": "Flush,4", "mine.html": "<p>Hi", "mine.pdf": "%PDF-1.4"}.items():
        (tmp_path / name).write_text(text)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for path in before:
        with pytest.raises(InputError, match="--force"):
            write_report(hostile.game, tmp_path / "new.csv", path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    write_report(hostile.game, tmp_path / "mine.csv", force=True)
    assert "Whole round" in (tmp_path / "mine.csv").read_text("utf-8")
