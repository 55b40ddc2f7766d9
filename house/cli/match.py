import secrets
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from house.cli._common import (
    ForceOption,
    JsonOption,
    Panel,
    SeedOption,
    print_json,
    progress_bar,
)

if TYPE_CHECKING:
    from house.cardroom.match import Estimate, MatchResult

PANEL = Panel.CARDROOM

_DEFAULT_PLAYERS = ["expert", "solid", "tight", "wild", "loose", "novice"]
_BIG_BLIND = 20


class Games(StrEnum):
    DOUBLE_HOLDEM = "double-holdem"
    TEXAS_HOLDEM = "texas-holdem"
    BOTH = "both"


class BettingChoice(StrEnum):
    FIXED_LIMIT = "fixed-limit"
    NO_LIMIT = "no-limit"


def command(
    players: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PLAYER",
            help="2 to 10 of: a style (solid, tight, wild, loose), a strength (expert, regular,"
            " quick, novice), both as in wild-expert, always-call, always-raise, random, or your"
            " own as FILE.py.",
            show_default=" ".join(_DEFAULT_PLAYERS),
        ),
    ] = None,
    game: Annotated[
        Games, typer.Option(case_sensitive=False, help="With both, the action is compared.")
    ] = Games.DOUBLE_HOLDEM,
    betting: Annotated[
        BettingChoice, typer.Option(case_sensitive=False, help="The betting structure.")
    ] = BettingChoice.FIXED_LIMIT,
    hands: Annotated[int, typer.Option(min=2, help="Hands to play of each game.")] = 1000,
    seed: SeedOption = None,
    history: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every hand to this .phhs file.")
    ] = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Play computer players against each other, and measure their win rates and the action.

    Example: double-holdem match expert wild always-call --hands 1000 --seed 1
    """
    from house.cardroom import Betting, Hand, Rules, Variant
    from house.cardroom.match import play_match
    from house.cardroom.phh import write_hand
    from house.storage.outputs import OutputFile

    names = players or _DEFAULT_PLAYERS
    seed = secrets.randbits(32) if seed is None else seed
    games = list(Variant) if game is Games.BOTH else [Variant(game)]
    plugins = [
        name.rpartition(":")[0] if ".py:" in name else name for name in names if ".py" in name
    ]
    output = OutputFile(history, "match", inputs=plugins, force=force) if history else None
    written: list[str] = []
    results: dict[Variant, MatchResult] = {}
    with progress_bar("Playing") as progress:

        def on_hand(number: int, hand: Hand) -> None:
            number += hands * len(results)
            progress(number / (hands * len(games)))
            if history is not None:
                written.append(write_hand(hand, number=number, names=dict(enumerate(names, 1))))

        for each in games:
            rules = Rules(big_blind=_BIG_BLIND, game=each, betting=Betting(betting))
            results[each] = play_match(names, rules, hands=hands, seed=seed, on_hand=on_hand)

    if as_json:
        played = [{"game": each, **_as_json(names, result)} for each, result in results.items()]
        print_json({"betting": betting, "hands": hands, "seed": seed, "games": played})
    else:
        print(f"{hands:,} hands, {betting}, seed {seed}. ± is one standard error.\n")
        _print_tables(names, {each.label: result for each, result in results.items()})
    if output:
        output.write("".join(written))


def _as_json(names: list[str], result: "MatchResult") -> dict[str, object]:
    return {
        "players": [
            {"seat": seat, "name": name, "big_blinds_per_100": rate._asdict()}
            for seat, (name, rate) in enumerate(zip(names, result.win_rates, strict=True), 1)
        ],
        "see_flop": result.see_flop._asdict(),
        "showdowns": result.showdowns._asdict(),
        "pot_in_big_blinds": result.pot._asdict(),
        "made_by_flop": {str(made): e._asdict() for made, e in result.made_by_flop.items()},
        "made_by_river": {str(made): e._asdict() for made, e in result.made_by_river.items()},
    }


def _print_tables(names: list[str], results: dict[str, "MatchResult"]) -> None:
    from house.present.blocks import Table
    from house.present.terminal import show

    wins = []
    for place, name in enumerate(names):
        rates = [result.win_rates[place] for result in results.values()]
        wins.append([f"{place + 1}. {name}", *(f"{r.mean:+,.1f} ± {r.error:,.1f}" for r in rates)])
    columns = [_action(result) for result in results.values()]
    action = [[label, *(column[label] for column in columns)] for label in columns[0]]
    show(
        Table("", ["Big blinds won per 100 hands", *results], wins),
        Table("", ["Action", *results], action),
    )


def _action(result: "MatchResult") -> dict[str, str]:
    rows = {
        "Players who see the flop": _percent(result.see_flop),
        "Hands shown down": _percent(result.showdowns),
        "Mean pot, in big blinds": f"{result.pot.mean:.2f} ± {result.pot.error:.2f}",
    }
    for street, shares in (("flop", result.made_by_flop), ("river", result.made_by_river)):
        for made, share in shares.items():
            rows[f"By the {street}: {made} or better"] = _percent(share)
    return rows


def _percent(share: "Estimate") -> str:
    return f"{share.mean:.2%} ± {100 * share.error:.2f}"
