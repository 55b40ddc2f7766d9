import random
from pathlib import Path

import pytest

from house.errors import IllegalError
from house.floor import situations as finder
from house.floor.situations import Situation, paid_lines, situations, stage
from house.game import Bet, HandLine, Round, load_game, preset_names
from tests.floor.helpers import INVENTED, PROGRESSIVE, STORED

FORMAT_2 = sorted((Path(__file__).parents[1] / "data" / "games" / "format-2").glob("*.toml"))


def played(game, title):
    [situation] = [one for one in situations(game) if one.title == title]
    staged = stage(game, situation, random.Random(1))
    bet = Bet(1, {side.name: side.stake or 1 for side in game.side_bets})
    deal = Round(game, [bet], deck=staged.deck)
    for choice in staged.choices:
        deal.act(choice)
    return deal, situation


@pytest.mark.parametrize(
    "game",
    [*preset_names(), STORED / "v2" / "game.toml", *FORMAT_2, *INVENTED],
    ids=lambda one: Path(one).stem,
)
def test_every_situation_of_every_game_is_found(game):
    game = load_game(game)
    for listed in situations(game):
        deal, situation = played(game, listed.title)
        assert situation.happened(deal)


def test_the_list_follows_the_game_file():
    assert [one.title for one in situations(PROGRESSIVE)] == [
        "Ante: top pay",
        "Both Hands: top pay",
        "Both Hands: a hit",
        "Progressive: all of Jackpot",
        "Progressive: a hit",
        "The dealer does not qualify",
        "A tie",
        "The point decides it",
    ]


def test_a_staged_jackpot_is_a_royal_flush_on_the_flop():
    result = played(PROGRESSIVE, "Progressive: all of Jackpot")[0].results[0]
    [wager] = [one for key, one in paid_lines(result) if key.slot == "Progressive"]
    assert wager.line == HandLine.parse("royal flush") and wager.net > 9_999


def test_what_cannot_happen_is_said_not_to_be_found(monkeypatch):
    monkeypatch.setattr(finder, "MAX_TRIES", 50)
    with pytest.raises(IllegalError, match="No deal was found"):
        stage(PROGRESSIVE, Situation("Never", "", lambda deal: False), random.Random(1))


def test_a_jackpot_staged_at_a_full_table_brings_the_other_seats_envy():
    [situation] = [one for one in situations(PROGRESSIVE) if "all of Jackpot" in one.title]
    staged = stage(PROGRESSIVE, situation, random.Random(1), seats=7, seat=3)
    deal = Round(PROGRESSIVE, [Bet(1, {"Progressive": 1})] * 7, deck=staged.deck)
    choices = iter(staged.choices)
    while not deal.is_over:
        deal.act(next(choices) if deal.turn == 3 else "fold")
    envy = [sum(w.net for w in seat.side_bets if not w.stake) for seat in deal.results]
    assert len(staged.deck) == 52 and envy == [500, 500, 500, 0, 500, 500, 500]
