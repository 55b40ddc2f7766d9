import pytest

from house.game import Game, game_to_dict, load_game, preset_names, rules_in_words
from house.game.words import order_of_dealing, rule_clauses
from house.present.rules import dealer_ribbon, felt_notes


def changed(preset, **dealer):
    data = game_to_dict(load_game(preset))
    return Game.from_dict(data | {"format": 2, "dealer": data["dealer"] | dealer})


@pytest.mark.parametrize("preset", preset_names())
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
        "what was staked.",
    )
    assert felt_notes(game)[-1].texts[0] == ["Preflop", "3× or 4× or check"]


def test_a_calling_range_is_said_in_words():
    game = load_game("wpt-all-in-10x")
    for text in (dealer_ribbon(game), rule_clauses(game).qualifying, order_of_dealing(game)[-1]):
        assert "a pair or 17 blackjack points against a bet of 10 antes" in text
        assert "22+" not in text
