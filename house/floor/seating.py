"""Who sits at the table, in the order that they are dealt to."""

import re
from enum import StrEnum

from house.errors import IllegalError, InputError
from house.game.round import MAX_SEATS
from house.text.toml import read_word


class Sitter(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"


Sitters = tuple[Sitter, ...]

ALONE: Sitters = (Sitter.PERSON,)


def among_computers(seats: int) -> Sitters:
    """One person, in the middle."""
    return tuple(Sitter.PERSON if n == (seats - 1) // 2 else Sitter.COMPUTER for n in range(seats))


def parse_sitters(typed: str) -> Sitters:
    """A number of seats, for one person among computers, or a list: "person, computer"."""
    if re.fullmatch(r"\s*[0-9]{1,2}\s*", typed):
        return checked_sitters(among_computers(int(typed)))
    try:
        sitters = tuple(read_word(Sitter, word) for word in re.findall(r"[^\s,;]+", typed))
    except InputError as error:
        raise InputError(f"{error} (or give a number from 1 to {MAX_SEATS})") from None
    return checked_sitters(sitters)


def checked_sitters(sitters: Sitters) -> Sitters:
    if not 1 <= len(sitters) <= MAX_SEATS:
        raise IllegalError(f"the table has 1 to {MAX_SEATS} seats, not {len(sitters)}")
    if Sitter.PERSON not in sitters:
        raise IllegalError("at least one seat must be a person's")
    return sitters


def people(sitters: Sitters) -> dict[int, int]:
    """Each person's number, from 1, by their seat, from 0. Credits stay with the number."""
    seats = [seat for seat, sitter in enumerate(sitters) if sitter is Sitter.PERSON]
    return {seat: person for person, seat in enumerate(seats, 1)}
