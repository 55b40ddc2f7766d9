from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from house import InputError
from house.text.numbers import parse_count, parse_money, parse_number, parse_percent


@pytest.mark.parametrize(
    ("parse", "typed", "number"),
    [
        (parse_number, "2.00E+02", 200),
        (parse_number, "1 1/2", "3/2"),
        (parse_number, "1½", "3/2"),
        (parse_number, "1 000/1", 1000),
        (parse_number, "1.125", "9/8"),
        (parse_number, 6e-05, "3/50000"),
        (parse_number, "1.000.000", 10**6),
        (parse_count, "1,500", 1500),
        (parse_count, "1_000_000", 10**6),
        (parse_count, "2.5e6", 2_500_000),
        (parse_money, "$1,100", 1100),
        (parse_money, "12,50 €", "25/2"),
        (parse_money, "R$ 5", 5),
        (parse_money, "₹300", 300),
        (parse_money, Decimal("12.50"), "25/2"),
        (parse_percent, "2.5 %", "1/40"),
        (parse_percent, "2.500%", "1/40"),
        (parse_percent, "2,125%", "17/800"),
        (parse_percent, 60, "3/5"),
    ],
)
def test_numbers_as_people_type_them(parse, typed, number):
    assert parse(typed) == Fraction(number)


@pytest.mark.parametrize("parse", [parse_number, parse_count, parse_money])
@pytest.mark.parametrize("typed", ["1.000", "2.500", Decimal("1.000")])
def test_a_dot_before_round_thousands_could_be_either(parse, typed):
    with pytest.raises(InputError, match="could be"):
        parse(typed)


@pytest.mark.parametrize(
    ("parse", "typed", "message"),
    [
        (parse_number, "1 3/2", "not a number"),
        (parse_number, "--1", "not a number"),
        (parse_number, "-1", "negative"),
        (parse_number, "1e999999999", "out of range"),
        (parse_number, "1/0", "divides by zero"),
        (parse_count, "7.5", "whole number"),
        (parse_money, "$1.005", "whole cents"),
        (parse_money, "5%", "whole cents"),
        (parse_percent, "101%", "more than 100%"),
    ],
)
def test_what_is_refused(parse, typed, message):
    with pytest.raises(InputError, match=message):
        parse(typed)


@given(st.text("0123456789.,/ -e$%_'½", max_size=9), st.booleans())
def test_any_text_is_read_or_refused_cleanly(typed, decimal_comma):
    for parse in (parse_number, parse_money):
        try:
            number = parse(typed, decimal_comma=decimal_comma)
        except InputError:
            continue
        assert number >= 0
