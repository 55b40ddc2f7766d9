"""The operator's panel, and theme files."""

import shutil
import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageFile

from house.errors import InputError
from house.floor.seating import Sitter
from house.game import game_to_toml, rules_hash
from house.present.theme_file import load_theme
from pygame_table.housegame.operator import Operator, OperatorScene
from pygame_table.ui.text import missing_letters
from pygame_table.ui.theme import UNBRANDED, centre
from tests.floor.helpers import EVERY_KEY, JACKPOT, PROGRESSIVE, STORED, variant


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


def test_a_hint_ends_with_a_round_that_the_operator_ends(open_table):
    table = open_table()
    table.play("Ante", "Deal", "Hint")
    table.scene.hint.job.wait()
    table.play("Operator", "Table", "End the round", "Back to the table", "Ante", "Deal")
    assert table.scene.hint is None and table.says.startswith("Tap a card")
    table.play("Hint")
    table.scene.hint.job.wait()
    assert table.says.startswith("Best: ") and table.scene.hint.played is table.session.round


def test_the_coach_s_note_does_not_outlive_its_game(open_table):
    table = open_table("casino-holdem", coach=True)
    table.play("Ante", "Deal", "Fold")
    table.until(lambda: table.scene.coach.note)
    table.play("Operator", "Double Hold'em", "Back to the table")
    assert table.scene.coach.note is None


def test_a_meter_is_set_and_reset_from_the_panel(open_table):
    table = open_table(PROGRESSIVE)
    touch(table, "Operator", "Meters", "Set Jackpot", *"999", "Enter")
    assert "from its seed, $10,000.00" in table.says
    touch(table, *"12345..678", "Enter")
    assert table.says.startswith("Jackpot is now $12,345.67\nIt was $10,000.00.")
    table.play("Back to the table", "Ante", "Progressive", "Deal")
    touch(table, "Operator", "Meters", "Set Jackpot")
    assert "Finish this round first" in table.says
    touch(table, "Table", "End the round", "Back to the table")
    assert table.scene.view.meter_text(JACKPOT) == "$12,345.87"
    touch(table, "Operator", "Meters", "Reset Jackpot", "Back to the table")
    assert table.scene.view.meter_text(JACKPOT) == "$10,000.00"
    assert table.recorded().count("meter") == 2


def logo_of(folder, name, content):
    (folder / name).write_bytes(content)
    (folder / "theme.toml").write_text(f'logo = "{name}"')
    return Image.open(BytesIO(load_theme(folder / "theme.toml").logo))


def test_a_drawing_is_drawn_no_larger_than_the_felt_needs(tmp_path):
    banner = b'<svg width="6000mm" height="3000mm"><rect width="9999mm" height="9999mm"/></svg>'
    assert logo_of(tmp_path, "banner.svg", banner).size == (1200, 600)


@pytest.mark.parametrize("side", [4097, 12_000, 60_000])
def test_a_picture_is_measured_before_it_is_decoded(tmp_path, monkeypatch, side):
    png = bytearray((STORED / "v1" / "theme-logo.png").read_bytes())
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("it was decoded"))
    with pytest.raises(InputError, match="the limit is 4,096 pixels"):
        logo_of(tmp_path, "huge.png", png)


def test_a_photograph_is_turned_upright_and_a_cut_one_is_refused(tmp_path):
    photo, exif = BytesIO(), Image.Exif()
    exif[0x0112] = 6  # taken on its side
    Image.effect_noise((200, 100), 50).save(photo, "JPEG", exif=exif)
    assert logo_of(tmp_path, "photo.jpg", photo.getvalue()).size == (100, 200)
    with pytest.raises(InputError, match="is damaged"):
        logo_of(tmp_path, "photo.jpg", photo.getvalue()[:2000])


def test_only_letters_that_would_be_boxes_count_as_missing():
    assert missing_letters("Łódź Ζεύς Жук Việt e\u0301 ₹€£¥ ♠♥ ’−×·…") == []
    assert missing_letters("Hold'em 德州 😀") == ["德", "州", "😀"]


def test_a_game_or_theme_with_missing_letters_gets_a_warning(open_table, tmp_path, cli):
    (tmp_path / "game.toml").write_text(game_to_toml(variant(name="德州 Hold'em")), "utf-8")
    (tmp_path / "look.toml").write_text('contact = "مرحبا"', "utf-8")
    table = open_table(operator=Operator(folder=tmp_path))
    touch(table, "Operator", "Game file", "game.toml")
    assert "lack some letters (U+5FB7, U+5DDE)" in table.says
    touch(table, "Theme", "look.toml")
    assert "lack some letters" in table.says
    no_journal = ["--journal", tmp_path]  # so that the command stops before its window opens
    assert "U+5FB7" in cli("table", tmp_path / "game.toml", *no_journal, code=2).stderr
