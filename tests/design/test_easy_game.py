"""The easy game meets the brief that comes with it."""

import pytest

from house import analyze, load_brief, load_game, price_strategy, protect
from house.design import Reading
from house.design.sweep_run import Sweep

EASY = "double-holdem-easy"


def test_its_exact_figures_and_its_card_meet_the_brief():
    exact, card = analyze(EASY), price_strategy(EASY, "card")
    assert card.strategy.lines <= 6 and not card.unruled and not card.warnings
    found = {key: getattr(exact, key) for key in ("house_edge", "fold_rate", "win_rate")}
    found["cost_of_6_lines"] = card.cost
    bounds = load_brief(EASY).bounds[:-1]
    assert [one.figure.key for one in bounds if one.is_met(Reading(found[one.figure.key]))] == [
        *found
    ]


def test_its_rules_are_the_first_that_the_brief_tries():
    sets = Sweep(load_game(), load_brief(EASY)).grid.sets
    easy, first = load_game(EASY), sets[0].game
    assert len(sets) == 216 and (first.deal, first.raises) == (easy.deal, easy.raises)
    assert first.ante.model_copy(update={"pays": easy.ante.pays}) == easy.ante


@pytest.mark.slow
def test_its_edge_stays_with_the_house_against_six_seats_sharing():
    (shared,) = protect(EASY, leaks=[], seats=[6], deals=100, seed=1).sharing
    assert shared.expected_return + 4 * shared.standard_error < 0
