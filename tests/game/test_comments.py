"""A user's comments survive every rewrite of a game file."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from house.game import game_to_toml, load_game, parse_game, preset_names
from house.game.files import documents
from house.game.files.editing import with_options, with_paytable, with_wager
from house.game.files.loading import game_text

LOOSE = '''\
format = 1
name = "Loose"
description = """Two
# lines"""
player.cards = 2
dealer = { hand = "two-cards", qualifies = "pair of fours" }
raises.if_unqualified = push
raises.flop = { bet = 2, otherwise = fold }
ante.if_unqualified = win
ante.pays.flush = 2
ante.pays.full house = 3
ante.pays.other = 1
'''
STORED = sorted((Path(__file__).parents[1] / "stored").glob("v*/game.toml"))
PRESETS = ("double-holdem", "casino-holdem", "ultimate-texas-holdem", "heads-up-holdem")
FILES = {
    "loose": lambda: LOOSE,
    **{path.parent.name: lambda path=path: game_text(path) for path in STORED},
    **{name: lambda name=name: game_to_toml(load_game(name)) for name in PRESETS},
}


def remarked(text, rng):
    """With numbered comments on lines of their own, and at the ends of others."""
    lines = []
    for number, line in enumerate(re.findall(r'(?m)^(?:"""[\s\S]*?"""|.)*', text)):
        if rng.random() < 0.4:
            lines.append(f'# remark {number}a, Joe\'s "own"')
        lines.append(line + f"  # remark {number}b." if rng.random() < 0.6 else line)
    return "\n".join(lines)


def changes_of(game, rng):
    key, table = rng.choice(list(game.tables().items()))
    shorter = replace(table, lines=table.lines[:-1]) if len(table.lines) > 2 else table
    yield with_paytable(game, key, shorter)
    if key.path(game)[-1] == "pays":
        yield with_options(game, key, {"A": table, "B": shorter})
    if key.is_side_bet and not game.side_bet(key.slot).meters:
        lines = [{"hole": "AA", "pays": 30}, {"hole": "22+", "pays": 5}]
        yield with_wager(game, key, {"lines": lines}, without=("pays", "options", "in_play"))
    yield game.model_copy(update={"side_bets": game.side_bets[1:]})
    yield load_game(rng.choice(preset_names()))


def remarks(text):
    return sorted(re.findall(r"remark \d+(?:a, Joe's \"own\"|b\.)", text))


@pytest.mark.parametrize("name", FILES)
def test_every_comment_survives_once(name):
    rng = random.Random(name)
    for _ in range(2):
        text = remarked(FILES[name](), rng)
        game = parse_game(text)
        assert remarks(text)
        for changed in changes_of(game, rng):
            written = game_to_toml(changed, over=text)
            assert parse_game(written) == changed and remarks(written) == remarks(text)


def test_so_it_does_in_a_file_that_is_written_afresh(monkeypatch):
    monkeypatch.setattr(documents, "amended", lambda *_: "not a game")
    text = remarked(LOOSE, random.Random(1))
    written = game_to_toml(parse_game(text), over=text)
    assert parse_game(written) == parse_game(text) and remarks(written) == remarks(text)


def test_a_comment_whose_line_is_gone_says_what_it_was_about():
    text = game_to_toml(load_game("casino-holdem")).replace("flush = 2\n", "flush = 2 # agreed\n")
    game = parse_game(text)
    table = game.tables()[game.find_table("ante")]
    written = game_to_toml(with_options(game, "ante", {"A": table, "B": table}), over=text)
    assert "# was: flush = 2 # agreed\n" in written
