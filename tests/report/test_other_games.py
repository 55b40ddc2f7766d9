"""The report and `analyze` for games that are not hold'em, and for the rules of format 3."""

import io
import re
from fractions import Fraction
from functools import cache
from math import prod
from pathlib import Path

import openpyxl
import pytest

from house.analysis import advise, analyze, reprice
from house.analysis.return_tables import brief
from house.analysis.simulation import simulate
from house.game import Game, game_to_dict, load_game
from house.present.analysis import analysis_blocks
from house.present.best_play import advice_blocks
from house.present.blocks import Listing, Table, plain_blocks
from house.present.return_tables import return_table
from house.present.simulation import simulation_blocks
from house.report import Studies, TableTerms, render_report, study_game
from house.report.contents import build_report
from house.report.sections.wagers import each_wager
from tests.report.helpers import foreign_words, inputs_of, labelled, recalculate

FORMAT_3 = Path(__file__).parents[1] / "data" / "games" / "format-3"
QUICK = ["three-card-poker", "mississippi-stud", "let-it-ride"]
LONGER = [
    "caribbean-stud",
    "four-card-poker",
    "crazy-4-poker",
    *(FORMAT_3 / f"{name}.toml" for name in ("board-and-dealer", "bonus-and-needs", "any-cards")),
    FORMAT_3 / "pushes-unless-winning.toml",
]
GAMES = [*QUICK, *(pytest.param(game, marks=pytest.mark.slow) for game in LONGER)]
SAY_SO = "Summary", "Side bets"

solved = cache(analyze)


def words_of(blocks):
    words = []
    for block in plain_blocks(blocks):
        if isinstance(block, Table):
            words += [block.title, *block.headings, *(cell for row in block.texts for cell in row)]
        else:
            words += block.lines if isinstance(block, Listing) else [block]
    return " | ".join(words)


@cache
def chapters(game):
    report = build_report(solved(game), TableTerms(5, 100), Studies())
    return {chapter.title: words_of(chapter.blocks) for chapter in report.sections}


@pytest.mark.parametrize("game", GAMES)
def test_no_text_is_in_another_game_s_words(game):
    """The game's file is apart, since its keys are the same for all."""
    texts = chapters(game) | {"Game file": "", "analyze": words_of(analysis_blocks(solved(game)))}
    found = {title: foreign_words(load_game(game), text) for title, text in texts.items()}
    assert {title: words for title, words in found.items() if words} == {}


@pytest.mark.slow
@pytest.mark.parametrize("game", ["three-card-poker", "mississippi-stud"])
def test_nor_is_the_strategy_card_casual_play_or_a_simulation(game):
    studies = study_game(solved(game))
    report = build_report(solved(game), TableTerms(), studies)
    blocks = [block for one in report.sections if one.title != "Game file" for block in one.blocks]
    blocks += simulation_blocks(simulate(game, 10_000, seed=1, strategy="card"))
    assert studies.card and foreign_words(load_game(game), words_of(blocks)) == []


@pytest.mark.parametrize("game", GAMES)
def test_the_wagers_add_up_and_the_deals_multiply_out(game):
    analysis = solved(game)
    tables = [wager.table for wager in each_wager(analysis)]
    assert {table.deals for table in tables} == {analysis.deals}
    assert sum(table.expected_return for table in tables) == analysis.expected_return
    product = re.search(r"counted: (.*) = ", chapters(game)["Method"])[1]
    factors = [int(part.split()[0].replace(",", "")) for part in product.split(" × ")]
    assert prod(factors) == analysis.deals
    assert "so rare" not in chapters(game)["Worked examples"]


def test_wagers_go_by_their_own_names():
    titles = {game: [wager.title for wager in each_wager(solved(game))] for game in QUICK}
    assert titles == {
        "three-card-poker": ["Ante", "Ante bonus", "Play"],
        "mississippi-stud": ["Ante", "3rd Street", "4th Street", "5th Street"],
        "let-it-ride": ["Ante", "Bet 1", "Bet 2"],
    }
    assert "the player took it back" in chapters("let-it-ride")["Worked examples"]
    assert "Required, 1× the ante; may be taken back" in chapters("let-it-ride")["Wager limits"]
    advice = words_of(advice_blocks(advise("let-it-ride", "Ah Ad 2c", "7s", raised=1)))
    assert "for Bet 2\nSo far: Bet 1 rides\nBest: let it ride" in advice


def test_bets_that_share_a_name_or_have_an_odd_one_keep_their_own_tables():
    rules = game_to_dict(load_game("let-it-ride")) | {"side_bets": []}
    for street in ("deal", "flop"):
        rules["raises"][street]["name"] = "[a/b]"
    analysis = analyze(Game.from_dict(rules))
    titles = [wager.title for wager in each_wager(analysis)]
    assert titles == ["Ante", "[a/b] on the deal", "[a/b] on the first community card"]
    assert render_report(analysis, "xlsx")


def test_many_ways_to_bet_are_listed_by_their_total():
    analysis = solved("mississippi-stud")
    rows = brief(analysis.game, analysis.outcomes)
    assert sum(row.count for row in rows) == analysis.deals
    assert sum(row.share for row in rows) == analysis.expected_return
    assert rows[0].action == "Bets of 9 in all" and rows[0].net == 10 * 40
    assert len(return_table(analysis).rows) < len(return_table(analysis, full=True).rows)
    assert "3rd Street 1×, fold at 4th Street" in words_of([return_table(analysis, full=True)])


def test_the_limits_give_the_most_that_any_play_can_win():
    assert solved("mississippi-stud").largest_payout == 8 * 500
    assert "can win 500,000 net" in chapters("mississippi-stud")["Wager limits"]
    assert "can win up to 5,000 antes" in chapters("mississippi-stud")["Payouts"]
    assert "can win up to" not in chapters("three-card-poker")["Payouts"]


def test_a_unit_more_on_a_bonus_costs_as_often_as_it_is_paid():
    straights = f"{720 / 22_100:.5%}"
    assert (
        f"Ante bonus | straight | 1 to 1 | {straights}" in chapters("three-card-poker")["Payouts"]
    )


def test_a_bet_s_figures_say_when_folds_cost_it_anything():
    assert "never folds a hand that this bet would pay" in chapters("three-card-poker")["Side bets"]
    assert "for its own sake" not in words_of(analysis_blocks(solved("three-card-poker")))
    rules = game_to_dict(load_game("mississippi-stud"))
    rules["side_bets"][0]["on_fold"] = "lose"
    game = Game.from_dict(rules)
    for text in (words_of(analysis_blocks(solved(game))), *map(chapters(game).get, SAY_SO)):
        assert "plays the main game best, for its own sake" in text


def richer(game, more):
    """With every pay of the main game so much higher."""
    rules = game_to_dict(load_game(game))
    for wager in filter(None, map(rules.get, ("ante", "blind", "raises"))):
        for table in filter(None, map(wager.get, ("pays", "bonus"))):
            table |= {
                hand: Fraction(str(pay).replace(":", "/")) + more for hand, pay in table.items()
            }
    return Game.from_dict(rules)


@pytest.mark.slow
def test_libreoffice_follows_bonuses_folds_pushes_and_games_with_no_dealer(tmp_path):
    def book(analysis, **how):
        return openpyxl.load_workbook(io.BytesIO(render_report(analysis, "xlsx")), **how)

    games = ["three-card-poker", "mississippi-stud", FORMAT_3 / "board-and-dealer.toml"]
    sides = [FORMAT_3 / "any-cards.toml", FORMAT_3 / "pushes-unless-winning.toml"]
    books, wanted = {}, {}
    for n, game in enumerate([*games, *sides]):
        books[f"{n}"], wanted[f"{n}"] = book(solved(game)), solved(game)
    for n, game in enumerate(games):
        held = reprice(solved(game), richer(game, 2))
        books[f"richer{n}"], wanted[f"richer{n}"] = book(solved(game)), held
        pays = [pay for key, table in held.game.tables().items() for _, pay in table]
        for cell, pay in zip(inputs_of(books[f"richer{n}"]), pays, strict=True):
            cell.value = float(pay)
    for name, found in recalculate(books, tmp_path).items():
        summary, analysis = labelled(found["Summary"]), wanted[name]
        assert summary["House edge"] == pytest.approx(analysis.house_edge, abs=1e-12)
        assert summary["Standard deviation"] == pytest.approx(analysis.standard_deviation)
        assert summary["Player wins"] == pytest.approx(analysis.win_rate)
        parts = [row[2] for row in found["Wager by wager"].iter_rows(5, values_only=True)]
        returns = [part for part in parts if part is not None][1 : len(each_wager(analysis)) + 1]
        assert sum(returns) == pytest.approx(-analysis.house_edge, abs=1e-12)
        rows = {row[0]: row for row in found["Summary"].values}
        for side in analysis.side_bets:
            edge, _, hits = rows[side.name][1:4]
            assert (edge, hits) == pytest.approx((side.house_edge, float(side.hit_rate)))
