"""Reading a side bet so that one mistake never hides another."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

from house.game.side_bets import SideBet
from house.game.sides import Deal
from house.text.toml import FieldError, plain_word, raise_faults

# What stands in for a mistyped value while the rest of the bet is checked. Others are left out.
_STAND_INS = {"name": "?", "cards": "final", "stake": 1, "seed": 1, "contribution": "0%"}
_TABLES = ("pays", "lines", "options")


def read_side_bet(
    typed: Any, deal: Deal | None, misfits: Callable[[SideBet], Iterable[FieldError]]
) -> SideBet:
    """A checked side bet. `misfits` finds what is wrong between its keys, or with the deal.

    That needs a bet that can be read. So if some values cannot, it is given the bet without them.
    """
    try:
        bet = _read(typed, deal)
    except FieldError as error:
        mistyped = error.under()
        rest = _readable_part(typed, deal, mistyped)
        others = list(misfits(rest)) if rest else []
        if any(fault.key[:1] in [(table,) for table in _TABLES] for fault in mistyped):
            # The mistyped line may be the one that pays a meter.
            others = [fault for fault in others if fault.key[:1] != ("meters",) or fault.key[2:]]
        named = [fault.key for fault in mistyped]
        raise_faults([*mistyped, *(fault for fault in others if fault.key not in named)])
    raise_faults(misfits(bet))
    return bet


def _read(typed: Any, deal: Deal | None) -> SideBet:
    """Its tables' order goes by its ranking, which by default goes by the cards that it sees."""
    bet = SideBet.from_dict(typed)
    if deal is None:
        return bet
    usual = bet.usual_ranking(deal)
    if bet.pays.ranking != (bet.ranking or usual):
        keys = (
            typed
            if isinstance(typed, Mapping)
            else {k: getattr(bet, k) for k in bet.model_fields_set}
        )
        bet = SideBet.from_dict({**keys, str(_as_typed(keys, "ranking")): usual})
    return bet.model_copy(update={"ranking": None}) if bet.ranking == usual else bet


def _readable_part(typed: Any, deal: Deal | None, faults: list[FieldError]) -> SideBet | None:
    for _ in range(3):  # a line goes, then perhaps the table that it leaves empty
        typed = _without(typed, faults)
        try:
            return _read(typed, deal)
        except FieldError as error:
            faults = error.under()
    return None


def _without(typed: Any, faults: Iterable[FieldError]) -> Any:
    bet = deepcopy(typed)
    for fault in faults:
        with suppress(LookupError, TypeError, ValueError):  # a fault in its shape, not in a value
            *path, last = fault.key
            holder = bet
            for step in path:
                holder = holder[_as_typed(holder, step)]
            if last in _STAND_INS:
                holder[_as_typed(holder, last)] = _STAND_INS[str(last)]
            elif last == "pays":  # of one listed line, or else the whole table
                holder[_as_typed(holder, last)] = "push" if path else {"high_card": "push"}
            elif isinstance(holder, dict):
                del holder[_as_typed(holder, last)]
    return bet


def _as_typed(holder: Any, step: str | int) -> str | int:
    """A key as its author spelt it."""
    if isinstance(step, int) or step in holder:
        return step
    return next((key for key in holder if plain_word(str(key)) == step), step)
