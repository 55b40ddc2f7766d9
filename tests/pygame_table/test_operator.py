"""The operator's panel, and theme files."""

import shutil

import pytest

from house.errors import InputError
from house.floor.seating import Sitter
from house.game import game_to_toml, rules_hash
from pygame_table.housegame.operator import Operator, OperatorScene
from pygame_table.housegame.theme_file import load_theme
from pygame_table.ui.theme import UNBRANDED, centre
from tests.floor.helpers import EVERY_KEY, STORED


@pytest.fixture
def panel(open_table, tmp_path):
    for name in ("theme.toml", "theme-logo.png"):
        shutil.copy(STORED / "v1" / name, tmp_path)
    (tmp_path / "mine.toml").write_text(game_to_toml(EVERY_KEY), "utf-8")
    (tmp_path / "bad.toml").write_text("format = 1\n[playr]\n")
    table = open_table(operator=Operator(folder=tmp_path))
    table.touch("Operator")
    return table


def touch(table, *labels):
    for label in labels:
        table.touch(label)


def test_a_kiosk_s_panel_is_behind_its_pin(open_table):
    table = open_table(kiosk=True, operator=Operator("4711"))
    touch(table, "Operator", *"1234", "Enter")
    assert table.says == "That is not the PIN."
    for key in [*"4711", "return"]:
        table.key(key)
    touch(table, "Table", "Leave")
    assert not table.app.running


def test_five_wrong_pins_shut_it_for_a_minute(open_table):
    table = open_table(kiosk=True, operator=Operator("4711"))
    touch(table, "Operator", *["Enter"] * 5, *"4711", "Enter")
    assert "Too many tries" in table.says
    table.wait(60, step=30)
    touch(table, "Operator", *"4711", "Enter")
    assert isinstance(table.app.scene, OperatorScene)


def test_a_preset_seats_limits_and_credits(panel):
    touch(panel, "Casino Hold'em", "Seats", "3 seats", "Seat 1", "Limits", "+", "Back to the table")
    session = panel.session
    assert (session.game.name, session.limits.min_ante) == ("Casino Hold'em", 10)
    assert session.sitters == (Sitter.PERSON, Sitter.PERSON, Sitter.COMPUTER)
    panel.play("Ante of player 1", "Deal")
    touch(panel, "Operator", "Double Hold'em")
    assert "Finish this round first" in panel.says
    touch(panel, "Table", "End the round", "Reset credits")
    assert (session.in_round, session.credits) == (False, 1000)


def test_a_game_file_and_its_paytable_option(panel):
    touch(panel, "Game file", "mine.toml", "Paytables")
    key = next(key for key in EVERY_KEY.tables() if EVERY_KEY.options(key))
    name, table = next(
        one for one in EVERY_KEY.options(key).items() if one[1] != EVERY_KEY.tables()[key]
    )
    touch(panel, f"{key.title}: {name}")
    assert panel.session.game.tables()[key] == table


@pytest.mark.parametrize(
    ("page", "file", "why"),
    [
        ("Game file", "bad.toml", "playr"),
        ("Game file", "theme.toml", "theme.toml"),
        ("Theme", "mine.toml", "mine.toml"),
    ],
)
def test_a_bad_file_gets_a_message_and_the_table_goes_on(panel, page, file, why):
    touch(panel, page, file)
    assert panel.says.startswith("Nothing was changed") and why in panel.says
    touch(panel, "Back to the table")
    panel.play("Ante", "Deal", "Fold")
    assert (panel.session.credits, panel.app.brand) == (995, UNBRANDED)


def test_a_theme_changes_the_look_and_not_the_rules(panel):
    before = rules_hash(panel.session.game)
    touch(panel, "Theme", "theme.toml", "Back to the table")
    screen, (x, y) = panel.app.canvas.target, centre(panel.scene.view.printing.plan.emblem)
    felt = screen.get_at(panel.place((960, 580)))
    assert felt.b > felt.g > felt.r
    assert screen.get_at(panel.place((x, y - 30)))[:3] == pytest.approx((255, 0, 255), abs=4)
    assert (panel.app.brand.contact, rules_hash(panel.session.game)) == ("Ask at stand 12", before)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("format = 2", "reads 1"),
        ('felt = "greenish"', "felt: 'greenish' is not a colour"),
        ('felt = "white"', "too light"),
        ('logo = "gone.png"', "logo: .*cannot read it"),
        ('logo = "theme.toml"', "is not a picture"),
        ('colour = "red"', "unknown key"),
    ],
)
def test_a_bad_theme_names_its_key(tmp_path, text, why):
    (tmp_path / "theme.toml").write_text(text)
    with pytest.raises(InputError, match=why):
        load_theme(tmp_path / "theme.toml")
