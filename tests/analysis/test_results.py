from fractions import Fraction

import pytest

from house import IllegalError, analyze, load_game
from house.analysis import reprice
from house.analysis.return_tables import brief
from house.game import Game, game_to_dict
from house.present.charts import starting_charts
from house.present.figures import verdict
from house.storage import cache


def edited(name, /, **changes):
    return Game.from_dict(game_to_dict(load_game(name)) | changes)


def test_the_figures_fit_together():
    a = analyze("double-holdem")
    assert a.average_wager == 1 + 2 * a.raise_rate
    assert a.raise_rate + a.fold_rate == 1 == a.win_rate + a.push_rate + a.loss_rate
    assert a.element_of_risk * a.average_wager == -a.expected_return == 1 - a.rtp_per_ante
    assert a.largest_payout == 102
    assert all(value < a.expected_return for value in a.simple_play.values())
    assert len(a.simple_play) == 2
    folds = sum(
        p.frequency * share for p in a.flop_play for m, share in p.moves.items() if not m.size
    )
    assert folds == a.fold_rate


def test_the_flop_summary_counts_straights_or_better_as_the_side_bet_does():
    analysis = analyze("double-holdem")
    hands = {"royal flush", "straight flush", "four of a kind", "full house", "flush", "straight"}
    made = sum(row.probability for row in analysis.side_bets[1].outcomes if row.hand in hands)
    assert analysis.flop_play[0].frequency == made


def test_the_brief_table_loses_no_deal_and_no_money():
    analysis = analyze("heads-up-holdem")
    rows = brief(analysis.game, analysis.outcomes)
    assert [row.hand for row in rows if row.result == "tie"] == ["any hand"] * 3
    assert sum(row.count for row in rows) == analysis.deals
    assert sum(row.share for row in rows) == analysis.expected_return


def test_a_paytable_that_splits_pairs_splits_the_rows():
    ante = {
        "if_unqualified": "win",
        "pays": {"pair of aces": 3, "jacks or better": 2, "ace high": 1},
    }
    game = edited("casino-holdem", ante=ante)
    rows = reprice(analyze("casino-holdem"), game).outcomes
    nets = {row.hand: row.net for row in rows if row.result == "dealer not qualified"}
    assert (nets["pair of aces"], nets["pair of jacks and up"]) == (3, 2)
    assert (nets["below pair of jacks"], nets["ace high"], nets["below ace high"]) == (1, 1, 0)
    assert [row.hand for row in brief(game, rows) if row.result == "win"] == [
        "two pair to royal flush",
        "pair of aces",
        "pair of jacks and up",
        "below pair of jacks",
    ]


def test_a_held_strategy_bounds_the_edge_from_above():
    generous = edited(
        "casino-holdem", ante={"if_unqualified": "win", "pays": {"flush": 9, "high card": 1}}
    )
    held, exact = reprice(analyze("casino-holdem"), generous), analyze(generous)
    assert held.strategy_held and not exact.strategy_held
    assert held.expected_return < exact.expected_return
    assert reprice(exact, generous).expected_return == exact.expected_return
    assert "favours the player" in verdict(exact)
    with pytest.raises(IllegalError, match="solve the game again"):
        reprice(exact, load_game("heads-up-holdem"))


def test_the_largest_allowed_pays_are_exact_on_the_full_deck():
    table = {"high_card": 1_000_000, "royal_flush": "9999999999:10000"}
    wager = {"if_unqualified": "win", "pays": table, "pays_on_loss": table}
    dealer = {"hand": "first-point", "qualifies": "pair"}
    analysis = analyze(edited("casino-holdem", ante=wager, blind=wager, dealer=dealer))
    assert 1_900_000 < analysis.expected_return < 2_000_002  # all but the ties
    assert analysis.fold_rate == 0


def test_two_hole_cards_make_only_pairs_and_high_cards():
    side = {"name": "Pocket", "cards": "hole", "pays": {"aces": 30, "pair": 5, "ace high": "push"}}
    pocket = reprice(analyze("casino-holdem"), edited("casino-holdem", side_bets=[side])).side_bets[
        0
    ]
    assert [row.count for row in pocket.outcomes] == [6, 72, 192, 1056]
    assert pocket.hit_rate == Fraction(270, 1326)


def test_charts_have_a_mark_for_every_starting_hand():
    (two,) = starting_charts(
        load_game("ultimate-texas-holdem"), analyze("ultimate-texas-holdem").starting_hands
    )
    assert two.rows[2].split() == ["K", *"4" * 13]
    assert two.rows[-1].split() == ["2", "4", *"." * 12]
    (three,) = starting_charts(
        load_game("double-holdem-raise"), analyze("double-holdem-raise").starting_hands
    )
    assert sum(len(row[4:].replace(" ", "")) for row in three.rows[2:]) == 1755
    assert max(map(len, three.rows)) <= 80


def test_progress_rises_and_can_cancel():
    heard = []
    analyze("texas-holdem-bonus", cache=False, progress=heard.append)
    assert heard == sorted(heard) and heard[0] < 0.9 and heard[-1] == 1

    def stop(share):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        analyze("double-holdem", cache=False, progress=stop)


class TestCache:
    @pytest.fixture(autouse=True)
    def folder(self, tmp_path, monkeypatch):
        self.path = tmp_path / "cache"
        monkeypatch.setenv("DOUBLE_HOLDEM_CACHE", str(self.path))

    def test_a_cached_game_is_the_same_and_is_not_solved_again(self, monkeypatch):
        fresh = analyze("heads-up-holdem")
        monkeypatch.setattr(cache.core, "solve", None)
        assert analyze("heads-up-holdem") == fresh
        assert analyze(edited("heads-up-holdem", name="Renamed")).counted == fresh.counted

    def test_the_solver_version_is_part_of_the_key(self, monkeypatch):
        assert cache.cached("key", lambda: 1) == cache.cached("key", lambda: 2) == 1
        monkeypatch.setattr(cache.core, "VERSION", -1)
        assert cache.cached("key", lambda: 3) == 3

    @pytest.mark.parametrize(
        "damage",
        [lambda t: t[:20], lambda t: "", lambda t: "[]", lambda t: t.replace("12345", "12346")],
    )
    def test_damage_costs_only_a_recomputation(self, damage):
        cache.cached("key", lambda: [12345])
        (entry,) = self.path.iterdir()
        entry.write_text(damage(entry.read_text()))
        assert cache.cached("key", lambda: [7]) == cache.cached("key", lambda: [8]) == [7]

    def test_an_unwritable_cache_is_passed_over(self):
        self.path.write_text("a file is in the way")
        assert cache.cached("key", lambda: 1) == 1

    def test_no_cache_stores_nothing(self):
        assert cache.cached("key", lambda: 1, use=False) == 1
        assert not self.path.exists()

    def test_the_cache_does_not_grow_for_ever(self, monkeypatch):
        monkeypatch.setattr(cache, "MAX_ENTRIES", 3)
        for key in range(6):
            cache.cached(key, lambda: 0)
        assert len(list(self.path.iterdir())) == 3
