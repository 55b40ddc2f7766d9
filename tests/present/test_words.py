from functools import partial
from itertools import chain
from pathlib import Path

import pytest

from house.game import Game, game_to_dict, load_game, preset_names, rules_in_words
from house.game.words import order_of_dealing, rule_clauses
from house.present.rules import dealer_ribbon, felt_notes, paytable
from tests.report.helpers import foreign_words


def changed(preset, **dealer):
    data = game_to_dict(load_game(preset))
    return Game.from_dict(data | {"format": 2, "dealer": data["dealer"] | dealer})


FORMAT_3 = Path(__file__).parents[1] / "data" / "games" / "format-3"
EVERYTHING = Path(__file__).parents[1] / "stored" / "v3" / "every-key.toml"
HOLDEM = [name for name in preset_names() if load_game(name).deal.is_holdem]


def all_words(game):
    game = load_game(game)
    notes = [[note.title, note.note, *chain(*note.texts)] for note in felt_notes(game)]
    tables = [chain([one.title], *one.texts) for one in map(partial(paytable, game), game.tables())]
    said = [*rules_in_words(game), *order_of_dealing(game), dealer_ribbon(game)]
    return " ".join(chain(said, rule_clauses(game, to_player=True).steps, *notes, *tables))


@pytest.mark.parametrize("game", [*preset_names(), *sorted(FORMAT_3.glob("*.toml")), EVERYTHING])
def test_no_game_is_told_in_another_s_words(game):
    assert foreign_words(load_game(game), all_words(game)) == []


def test_a_foreign_word_is_noticed():
    told = all_words("casino-holdem")
    assert foreign_words(load_game("casino-holdem"), told) == []
    assert {"flop", "hole", "qualif"} <= set(foreign_words(load_game("let-it-ride"), told))


SAID = {
    "three-card-poker": [
        "bets 1 ante on Play, or folds",
        "three of a kind, straight, flush, pair",
        "With a straight or better, the ante also earns a bonus",
        "A fold loses Pair Plus. Other side bets stay live",
        "Ante bonus pays",
    ],
    "mississippi-stud": [
        "The second community card is dealt. The player bets 1, 2 or 3 antes on 5th Street",
        "lose with less than a pair of sixes",
        "fold and lose the ante and any earlier bet",
        "Pays on a pair of jacks or better",
        "mini royal 50 to 1",
    ],
    "casino-holdem": [
        "or fold and lose the ante.",
        "The dealer makes the best hand from two cards and the board.",
        "the ante wins automatically and the bet is returned.",
        "If the dealer qualifies, the better hand wins.",
        "pair of aces or better 7 to 1",
    ],
    "texas-holdem-bonus": ["and each bet 1 to 1"],
    "ultimate-texas-holdem": ["For each wager still in play, the better hand wins."],
    "let-it-ride": [
        "places an ante, Bet 1 (1 ante) and Bet 2 (1 ante)",
        "You let Bet 2 ride, or take it back.",
    ],
    "four-card-poker": ["A tie counts as your win.", "six cards come face up. The best four play."],
    "crazy-4-poker": [
        "an ante and an equal Super Bonus",
        "A bet of 2 or 3 antes needs a pair of aces or better.",
        "the Play wins automatically",
        "Beaten with a straight or better, the Super Bonus is returned.",
    ],
    FORMAT_3 / "surrender.toml": ["or folds and loses half of the ante."],
    EVERYTHING: [
        "loses what was staked, but only half of the Entry and 1/4 of the Extra",
        "A colour is that of all three cards.",
        "A line marked “lose” loses",
        "ties or loses, gets its stake back",
        "an A-K-J-8-high flush",
        "The second and third community cards are dealt.",
    ],
}


@pytest.mark.parametrize("game", SAID)
def test_each_rule_is_said(game):
    told = all_words(game)
    assert [phrase for phrase in SAID[game] if phrase not in told] == []


@pytest.mark.parametrize("preset", HOLDEM)
def test_the_rules_and_the_procedure_tell_one_order(preset):
    game = load_game(preset)
    rules, procedure = " ".join(rules_in_words(game)), " ".join(order_of_dealing(game))
    for text, last in ((rules, "the dealer's cards come"), (procedure, "deal the dealer's")):
        places = [text.index(word) for word in ("flop", "river", last)]
        assert places == sorted(places)
    assert "No card of the dealer's is seen until the last decision" in rules


def test_a_face_up_card_is_in_both():
    game = changed("casino-holdem", shows=1)
    assert "first card is dealt face up; no other is seen" in rule_clauses(game).opening
    assert order_of_dealing(game)[3] == "Deal the dealer's first card face up."
    assert "deal the dealer's other card face up" in order_of_dealing(game)[-1]
    assert "other two cards" in order_of_dealing(changed("double-holdem", shows=1))[-1]


def test_the_rules_can_address_the_player():
    game = load_game("ultimate-texas-holdem")
    assert rule_clauses(game, to_player=True).streets == (
        "You bet 3 or 4 antes, or check.",
        "The flop is dealt. If you have not raised, you bet 2 antes, or check.",
        "The turn and river are dealt. If you have not raised, you bet 1 ante, or fold and lose "
        "the ante and the blind.",
    )
    assert felt_notes(game)[-1].texts[0] == ["Preflop", "3× or 4× or check"]


def test_a_calling_range_is_said_in_words():
    game = load_game("wpt-all-in-10x")
    for text in (dealer_ribbon(game), rule_clauses(game).qualifying, order_of_dealing(game)[-1]):
        assert "a pair or 17 blackjack points against a bet of 10 antes" in text
        assert "22+" not in text
