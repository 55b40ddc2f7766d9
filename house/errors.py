"""The errors that a user can mend. The command line shows them as one message and exits 2."""

import difflib
from collections.abc import Iterable, Mapping


class InputError(ValueError):
    """Something that the user gave cannot be used. The message names the cause and the place."""


class MalformedError(InputError):
    """Input that cannot be read, such as an unknown card or a misspelt key."""


class IllegalError(InputError):
    """Input that can be read but breaks the rules, such as a repeated card or a bet out of turn."""


def suggest(word: str, valid: Iterable[str]) -> str:
    """The mend for an unknown word: the nearest valid one, or else all of them."""
    words = {one.lower(): one for one in valid}
    if nearest := difflib.get_close_matches(word.lower(), words, n=1, cutoff=0.55):
        return f"did you mean '{words[nearest[0]]}'?"
    return f"use one of: {', '.join(words.values())}"


def show(value: object) -> str:
    """A user's value, short enough to quote in a message."""
    if isinstance(value, Mapping | list):
        return "a table" if isinstance(value, Mapping) else "a list"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = text if len(text) <= 40 else text[:37] + "..."
    return repr(text) if isinstance(value, str) else text
