"""`python -m tests.game.test_schema` rewrites the manual's table of keys."""

import re
from pathlib import Path
from typing import Annotated

from house.game import Game, game_to_dict, load_game, rules_hash
from house.game.files.schema import game_schema
from house.game.keys import FLAG, Key, keys_of
from house.game.sides import Dealer
from house.text.toml import Section

MANUAL = Path(__file__).parents[2] / "docs" / "formats" / "game-files.md"
TABLE = re.compile(r"^\| Key \| Meaning \|.*\n(\|.*\n)+", re.MULTILINE)


def table_of_keys():
    """The blind's keys are the ante's, each street's are the flop's, and options are all alike."""
    rows = ["| Key | Meaning | At most |", "|---|---|---|"]
    for key in game_schema():
        if not re.match(
            r"(blind|raises\.(deal|preflop|turn|river))\.|(raises|side).*\.(options|in_play)",
            key.path,
        ):
            words = [
                f"`{word}`: {text[0].lower()}{text[1:].rstrip('.')}."
                for word, text in key.choices.items()
                if text
            ]
            notes = ["Required."] if key.required else []
            if key.since > 1:
                notes.append(f"Format {key.since}.")
            meaning = " ".join([key.help, *words, *notes])
            rows.append(f"| `{key.path.replace('[]', '')}` | {meaning} | {key.limit} |")
    return "\n".join(rows) + "\n"


def test_the_manual_lists_every_key_as_it_is_declared():
    assert TABLE.search(MANUAL.read_text("utf-8"))[0] == table_of_keys(), __doc__


def test_every_field_of_a_game_is_declared():
    for section in Section.__subclasses__():
        if keys_of(section) and section.__name__ != "Strategy":
            assert list(keys_of(section)) == list(section.model_fields)
    assert {"dealer.hand", "side_bets[].cards"} <= {key.path for key in game_schema()}


def test_a_new_key_at_its_default_changes_no_hash():
    class Later(Dealer):
        peeks: Annotated[bool, Key(FLAG, "Peeks", "A key yet to come.")] = False

    game, hashes = load_game(), []
    for peeks in (False, True):
        dealer = Later.from_dict(game_to_dict(game)["dealer"] | {"peeks": peeks})
        hashes.append(rules_hash(game.model_copy(update={"dealer": dealer})))
    assert hashes[0] == rules_hash(game) != hashes[1]


def test_every_fault_is_found_at_once():
    rules = game_to_dict(load_game())
    rules["ante"]["pays"] |= {"flush": "x", "ful house": 1}
    rules["dealer"] |= {"hand": "best", "qualifys": "pair"}
    rules["raises"]["flop"]["bet"] = [0]
    assert [".".join(fault.key) for fault in Game.faults(rules)] == [
        "dealer.qualifys",
        "dealer.hand",
        "ante.pays.flush",
        "ante.pays.ful house",
        "raises.flop.bet",
    ]
    assert Game.faults(game_to_dict(load_game())) == []


if __name__ == "__main__":
    MANUAL.write_text(TABLE.sub(lambda _: table_of_keys(), MANUAL.read_text("utf-8"), 1), "utf-8")
