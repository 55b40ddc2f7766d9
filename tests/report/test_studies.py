import random
import re
from fractions import Fraction

import pytest

from house import Strategy, price_strategy
from house.analysis import analyze
from house.analysis.earnings import VISIT_ROUNDS, visit
from house.analysis.protection.study import protect
from house.errors import InputError
from house.present.earnings import win_and_hold_table
from house.report import Studies, TableTerms, render_rack_card, render_report, write_report
from house.report.studies import study_game
from tests.design.helpers import casino, csv_rows
from tests.report.helpers import held, pdf_pages, text_of


@pytest.fixture(scope="module")
def solved():
    return analyze(casino())


@pytest.fixture(scope="module")
def studies(solved):
    return study_game(solved)


def test_what_was_not_studied_is_named_and_no_flag_is(solved, studies):
    text = text_of(solved)
    for part in ("a simple strategy", "the win and the hold against", "what each leak is worth"):
        assert f"Not studied: {part}" in text
    assert "Never folding" in text.partition("Mean rounds Hold")[2]
    assert "Deal the dealer's cards only after the last" in text
    assert f"A card seen before betting {solved.side_bets[0].name} Close the side bets" in text
    for one in (text, text_of(solved, studies=studies)):
        assert not re.search(r"--[a-z]|command", one)


def test_a_card_with_no_rule_for_a_decision_says_so_and_claims_no_edge(solved):
    empty = price_strategy(solved.game, Strategy.from_dict({"format": 1, "name": "Blank"}))
    alone = " ".join(" ".join(pdf_pages(render_rack_card(solved, empty))).split())
    report = text_of(solved, studies=Studies(card=empty))
    for text in (alone, report):
        assert "On the flop This card has no rule for this decision." in text
        assert "no house edge of its own" in text and "at least 2.16% of the ante" in text
        assert "Following this card" not in text and "0.00% of the ante" not in text
    assert "Blank, with best play for the bet on the flop 2.1576%" in report


def test_the_rack_card_carries_the_strategy_and_its_cost(solved, studies):
    card = studies.card
    cost = f"That is {float(card.cost):.2%} of the ante more than best play"
    alone = " ".join(" ".join(pdf_pages(render_rack_card(solved, card))).split())
    for text in (text_of(solved, studies=studies), alone):
        assert cost in text and "Not studied: a simple" not in text
        assert all(line in text for _, lines in card.strategy.in_words(card.game) for line in lines)
    assert "Summary" not in alone


def test_studies_of_other_rules_are_refused(solved, studies):
    with pytest.raises(InputError, match="other rules"):
        render_report(held(solved, max_payout=20), studies=studies)


def test_win_per_hour_is_given_for_each_casual_model(solved, studies):
    text = text_of(solved, terms=TableTerms(min_ante=25, rounds_per_hour=60), studies=studies)
    assert len(studies.casual) >= 2
    for model in studies.casual:
        edge, name = model.analysis.house_edge, model.strategy.name
        assert edge > solved.house_edge and model.strategy.description in text
        wager = float(model.analysis.average_wager)
        assert f"{name} {edge:.4%} {wager:.4f} {edge * 25 * 60:.2f}" in text
    assert "Here the buy-in is 750." in text  # ten times the ante and the bet
    table = win_and_hold_table(solved, studies.casual, Fraction(25), Fraction(60))
    assert " ".join(table.texts[1]) in text
    terms = TableTerms(min_ante=5, rounds_per_hour="42.5", ante=20)
    assert f"2.6398 {solved.house_edge * 20 * 42.5:.2f}" in text_of(solved, terms=terms)


def test_hold_agrees_with_players_who_stop_when_broke(solved):
    rng, visits, rounds = random.Random(3), 4_000, 0
    nets, counts = [float(net) for net in solved.distribution], list(solved.distribution.values())
    for _ in range(visits):
        chips = 30
        for net in rng.choices(nets, counts, k=VISIT_ROUNDS):
            if chips >= 3:
                chips, rounds = chips + net, rounds + 1
    stay = visit(solved)
    assert stay.rounds == pytest.approx(rounds / visits, abs=0.8) and stay.rounds < VISIT_ROUNDS - 5
    assert stay.hold == pytest.approx(solved.house_edge * stay.rounds / 30)


def test_protection_says_which_figures_are_exact_and_keeps_their_digits(solved):
    found = protect(solved.game, leaks=["flop"], seats=[2], deals=100)
    text = text_of(solved, studies=Studies(protection=found))
    assert "Seen cards (exact)" in text and "share their cards (sampled)" in text
    assert "Not studied: what each leak" not in text
    rows = csv_rows(render_report(solved, "csv", studies=Studies(protection=found)))
    seen = next(row for row in rows if row[1:3] == ["Seen cards (exact)", found.leaks[0].name])
    assert float(seen[3]) == float(found.leaks[0].expected_return)
    shared = next(row for row in rows if "sampled" in row[1] and row[2] == "2")
    assert float(shared[5]) == found.sharing[0].standard_error


def test_a_strategy_file_goes_on_the_card(tmp_path):
    mine, page = tmp_path / "mine.toml", tmp_path / "r.html"
    mine.write_text(
        'format = 1\nname = "Pairs only"\n[flop]\nrules = [{ when = "pocket pair", bet = 2 }]'
    )
    write_report(casino(), page, strategy=mine)
    written = page.read_text("utf-8")
    assert "Pairs only" in written and "Following this card" in written
    mine.write_text(mine.read_text("utf-8").replace("bet = 2", "bet = 3"))
    with pytest.raises(InputError, match=r"mine\.toml"):
        write_report(casino(), page, strategy=mine)
