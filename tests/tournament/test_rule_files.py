import pytest

from house.errors import InputError
from house.tournament import load_rules, parse_rules, rules_text


def edited(preset, old, new):
    text = rules_text(preset)
    assert old in text
    return parse_rules(text.replace(old, new, 1), "night.toml")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("venue = 20", "venue = 15", "money.entries: the shares add up to 95%, not 100%; add 5%"),
        (
            "[50, 30, 20]",
            "[50, 30, 20.5]",
            "prizes.by_field[3].shares: the shares add up to 100.5%",
        ),
        ("[65, 35]", "[0.65, 0.35]", "add up to 1%, not 100%"),
        ("[65, 35]", "[35, 65]", "place 2 is paid more than place 1"),
        ("[100]", "[50, 30, 20]", "3 places cannot be paid in a field of 2"),
        ("from_players = 2,", "from_players = 3,", "start at 2"),
        ("from_players = 30", "from_players = 9", "from small to large"),
        (
            "= 700 }",
            "= 500 }",
            "levels[10].small_blind: the blinds fall from 600 in level 9 to 500",
        ),
        ("= 700 }", "= 750 }", "750 cannot be made from chips of 100"),
        ("colour_up = 500", "colour_up = 250", "colour_up: 250 cannot be made from chips of 100"),
        ("max_players = 100", "max_players = 101", "101 players do not fit the 100 seats"),
        ("seats = 10", "seats = 11", "tables.seats: 11 should be from 2 to 10"),
        ("chips = 2000", "chips = 2010", "entry.chips: 2,010 cannot be made from chips of 25"),
        ("chips = 2000", "chips = 2.000", "entry.chips: 2.000 could be 2000 or 2"),
        ("chips = 2000", "chips = true", "entry.chips: true should be a whole number"),
        ("price = 100", "price = 1.000", "entry.price: 1.000 could be 1000 or 1"),
        ("price = 100", "price = 12.505", "should be an amount in whole cents"),
        ("price = 100", "price = -5", "entry.price: -5 is negative"),
        ("price = 100", "price = nan", "entry.price"),
        ("price = 100", "price = 1e999", "entry.price"),
        ("price = 100", "prise = 100", "entry.prise: unknown key; did you mean 'price'?"),
        ("level_minutes = 20", "level_minutes = 0", "clock.level_minutes: 0 should be from 1"),
        ("level_minutes = 20", "level_minutes = 7.5", "7.5 should be whole minutes"),
        ("= 700 }", "= 1,000 }", "write 1,000 as 1000"),
        ("= 700 }", "= 700, big_blind = 1400 }", "big_blind: the big blind is always twice"),
        ("small_blind = 700", "big_blind = 1400", "big_blind: the big blind is always twice"),
        ("# warning_seconds", "warning_seconds", "needs a later limit_seconds"),
        ("prizes = 60, cause = 20", "cause = 80", "nothing goes to the prizes"),
        ("round_to = 1", "guaranteed = [5]", "not both"),
        ('"texas-holdem"', '"omaha"', "game: 'omaha' is not known"),
        ("version = 1", "version = 2\nbounty = 5", "reads version 1, not 2"),
    ],
)
def test_a_file_that_cannot_work_is_explained(old, new, message):
    with pytest.raises(InputError, match=r"^night\.toml: ") as error:
        edited("fundraiser", old, new)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2000, 1100", "2000, 1,100", "no commas inside a number"),
        ("entries = { cause = 100 }", "entries = { prizes = 100 }", "needs prizes.by_field"),
        ("break_minutes = 5", "break_minutes = 0", "no breaks to balance at"),
        ("1500\nminutes", "1200\nminutes", "rebuy.chips: 1,200 cannot be made from chips of 500"),
    ],
)
def test_a_charity_file_that_cannot_work_is_explained(old, new, message):
    with pytest.raises(InputError) as error:
        edited("charity", old, new)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("price = 100", 'Price = "$100.00"'),
        ("chips = 2000", 'chips = "2,000"'),
        ("version = 1", 'version = "1"'),
        ("prizes = 60", 'prizes = "60%"'),
        ("[65, 35]", "[65%, 35%]"),
        ('"before-big-blind"', '"Before big blind"'),
        ('"texas-holdem"', '"Texas Hold\'em"'),
    ],
)
def test_other_ways_to_write_the_same_rule(old, new):
    assert edited("fundraiser", old, new) == load_rules("fundraiser")


def test_a_file_saved_by_notepad(tmp_path):
    path = tmp_path / "night.toml"
    path.write_bytes(rules_text("charity").replace("\n", "\r\n").encode("utf-16"))
    assert load_rules(path) == load_rules("Charity")


def test_lettered_tables_go_on_past_z():
    assert [load_rules("charity").tables.name(n) for n in (26, 27, 53)] == ["Z", "AA", "BA"]
