import json

import pytest

from house import Strategy, price_strategy
from house.present.strategy import card_claim, card_lists, priced_verdict

BETS = {"flop": {"rules": [{"when": "pocket pair", "bet": 2}]}}


@pytest.fixture(scope="module")
def shipped():
    return price_strategy("double-holdem", "card")


def test_a_whole_card_claims_its_edge_and_says_how_to_read_each_list(shipped):
    point, bet = card_lists(shipped)
    assert "narrows the choice" in point.lead and "first line" not in point.lead
    assert bet.lead == "Follow the first line that fits."
    assert f"gives the house {shipped.analysis.house_edge:.2%} of the ante" in card_claim(shipped)
    assert "at least" not in priced_verdict(shipped)


def test_a_card_without_a_point_says_so():
    priced = price_strategy("double-holdem", Strategy.from_dict({"format": 1, **BETS}))
    point, bet = card_lists(priced)
    assert "no rule" in point.lead and not point.items and bet.items
    for text in (card_claim(priced), priced_verdict(priced)):
        assert "no rule for the point" in text and "at least" in text


def test_the_commands_qualify_a_strategy_with_no_rules(cli, tmp_path):
    blank = tmp_path / "blank.toml"
    blank.write_text('format = 1\nname = "Blank"\n')
    said = " ".join(cli("strategy", "casino-holdem", blank).stdout.split())
    assert "House edge at least 2.1576%" in said and "no rule for the bet on the flop" in said
    assert json.loads(cli("strategy", "casino-holdem", blank, "--json").stdout)["unruled"] == [
        "flop"
    ]
    dealt = cli("simulate", "casino-holdem", "--strategy", blank, "--rounds", 100, "--no-side-bets")
    assert "with best play for the bet on the flop" in " ".join(dealt.stdout.split())
