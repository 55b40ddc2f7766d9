"""Keys that do not fit together get one message, with the key and the mend."""

import pytest

from house.errors import InputError
from house.game import Game, game_to_dict, load_game


def changed(preset, path, value):
    rules = game_to_dict(load_game(preset))
    *sections, key = [int(part) if part.isdigit() else part for part in path.split(".")]
    section = rules
    for name in sections:
        section = section[name]
    section[key] = value
    return rules


TO_FOLD = {"bet": [1], "otherwise": "fold"}
MISFITS = [
    # Too few cards, or too many
    ("caribbean-stud", "player.cards", 4, "player.cards", "too few", "deal more cards"),
    ("caribbean-stud", "dealer.cards", 3, "dealer.cards", "too few", "deal more cards"),
    ("let-it-ride", "board", {"flop": 1}, "player.cards", "board of 1", "deal more cards"),
    ("three-card-poker", "player", {"cards": 3}, "player.hand", "only two", 'set hand to "any"'),
    ("mississippi-stud", "player.cards", 5, "player.cards", "limit of 7", "deal fewer"),
    (
        "mississippi-stud",
        "side_bets.0.ranking",
        "five-card",
        "side_bets.0.ranking",
        "sees 3 cards",
        "set ranking to 'three-card'",
    ),
    # A hand that the ranking lacks
    (
        "three-card-poker",
        "ante.bonus.full_house",
        9,
        "ante.bonus.full_house",
        "three-card ranking has no full house",
        "its hands are mini royal, straight flush",
    ),
    (
        "three-card-poker",
        "dealer.qualifies",
        "A-K-J-8-3 high",
        "dealer.qualifies",
        "has no A-K-J-8-3 high",
        "name fewer ranks",
    ),
    (
        "four-card-poker",
        "side_bets.0.pays.royal_flush",
        99,
        "side_bets.0.pays.royal_flush",
        "four-card ranking has no royal flush",
        "its hands are four of a kind",
    ),
    (
        "crazy-4-poker",
        "raises.deal.needs",
        {"3": "full house"},
        "raises.deal.needs.3",
        "has no full house",
        "its hands are",
    ),
    # A decision, or a side bet, on a street with no cards
    ("caribbean-stud", "raises.flop", TO_FOLD, "raises.flop", "no cards", "decide on the deal"),
    ("let-it-ride", "raises.turn", TO_FOLD, "raises.turn", "no cards", "cards in `board`"),
    ("four-card-poker", "side_bets.0.cards", "board", "side_bets.0.cards", "no board", "choose"),
    # A dealer's key with no dealer
    ("let-it-ride", "ante.if_unqualified", "win", "ante.if_unqualified", "no dealer", "remove it"),
    ("let-it-ride", "player.wins_ties", True, "player.wins_ties", "no dealer", "remove it"),
    ("let-it-ride", "ante.pays_on_loss", {"flush": 1}, "ante.pays_on_loss", "no dealer", "remove"),
    ("let-it-ride", "side_bets.0.paid_on", "dealer", "side_bets.0.paid_on", "no dealer", "remove"),
    (
        "let-it-ride",
        "side_bets.0.cards",
        "hole-and-dealer",
        "side_bets.0.cards",
        "no dealer",
        "choose other cards",
    ),
    ("let-it-ride", "ante", {}, "ante.pays", "no dealer", "give it one, or add a dealer"),
    # Nothing to lose on a fold
    ("let-it-ride", "side_bets.0.on_fold", "lose", "side_bets.0.on_fold", "nobody folds", "remove"),
]


@pytest.mark.parametrize(("preset", "path", "value", "key", "problem", "mend"), MISFITS)
def test_one_message_with_the_key_and_the_mend(preset, path, value, key, problem, mend):
    rules = changed(preset, path, value)
    (fault,) = Game.faults(rules)
    assert ".".join(map(str, fault.key)) == key
    said, _, advised = fault.problem.partition("; ")
    assert problem in said and mend in advised
    with pytest.raises(InputError, match=problem):
        Game.from_dict(rules)


def test_the_command_prints_it_and_exits_with_2(cli, tmp_path):
    cli("games", "caribbean-stud", "-o", "game.toml", cwd=tmp_path)
    path = tmp_path / "game.toml"
    path.write_text(path.read_text("utf-8").replace("\ndeal =", "\nflop ="), "utf-8")
    (line,) = cli("analyze", "game.toml", cwd=tmp_path, code=2).stderr.splitlines()
    assert "game.toml: raises.flop: the flop turns up no cards" in line
