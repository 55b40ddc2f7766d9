from collections.abc import Callable
from inspect import signature
from typing import TYPE_CHECKING, Annotated, Any

import typer

from house.cli._common import (
    DEFAULT_GAME,
    GameArgument,
    JsonOption,
    NoCacheOption,
    OptionOption,
    Panel,
    ThreadsOption,
    open_game,
    print_json,
    progress_bar,
)
from house.errors import IllegalError

if TYPE_CHECKING:
    from house.analysis.review.player import PlayerReview

PANEL = Panel.DESIGN

_PLAY, _PLAYER, _TABLE, _RESERVE = "What was played", "A player", "A table", "A reserve"
_FLAGS = {"side_bets": "--side-bet", "meters": "--meter", "rounds_per_hour": "--rounds-per-hour"}


def _option(panel: str, metavar: str, text: str, *names: str, default: str | bool = False) -> Any:
    return typer.Option(
        *names, metavar=metavar, help=text, rich_help_panel=panel, show_default=default
    )


def command(
    game: GameArgument = DEFAULT_GAME,
    ante: Annotated[
        str | None, _option(_PLAY, "AMOUNT", "The average ante.", "--ante", "--average-bet")
    ] = None,
    rounds: Annotated[str | None, _option(_PLAY, "N", "The rounds played.")] = None,
    hours: Annotated[str | None, _option(_PLAY, "NUMBER", "In place of --rounds.")] = None,
    rounds_per_hour: Annotated[
        str | None, _option(_PLAY, "NUMBER", "The pace, with --hours.", default="40")
    ] = None,
    side_bet: Annotated[
        list[str] | None,
        _option(_PLAY, "NAME=STAKE", "A side bet made in every round; repeat it for more."),
    ] = None,
    meter: Annotated[
        list[str] | None, _option(_PLAY, "NAME=AMOUNT", "A meter's amount.", default="its mean")
    ] = None,
    strategy: Annotated[
        str | None,
        _option(
            _PLAY,
            "FILE|NAME",
            'A strategy file, "card", or a model of casual play such as calls-too-much.',
            default="best play",
        ),
    ] = None,
    won: Annotated[
        str | None, _option(_PLAYER, "AMOUNT", "What the player won; negative for a loss.")
    ] = None,
    sees: Annotated[
        list[str] | None,
        _option(_PLAYER, "CARDS", "Value a seen card, such as dealer, however long that takes."),
    ] = None,
    seats: Annotated[
        str | None,
        _option(_TABLE, "NUMBER", "The average number of seats in play. A reserve assumes 7."),
    ] = None,
    drop: Annotated[
        str | None, _option(_TABLE, "AMOUNT", "What the players bought in for.")
    ] = None,
    win: Annotated[
        str | None, _option(_TABLE, "AMOUNT", "What the house won; negative for a loss.")
    ] = None,
    reserve: Annotated[
        bool,
        typer.Option(
            "--reserve",
            help="Find the reserve for the progressive, or for a --side-bet.",
            rich_help_panel=_RESERVE,
        ),
    ] = False,
    bets: Annotated[
        str | None, _option(_RESERVE, "N", "The bets that it must last.", default="1,000,000")
    ] = None,
    confidence: Annotated[
        str | None,
        typer.Option(
            metavar="PERCENT",
            help="Of the band, or that the reserve lasts.",
            show_default="95%, or 99% for a reserve",
        ),
    ] = None,
    option: OptionOption = None,
    json: JsonOption = False,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """How unusual a player's or a table's result is, and the reserve that a progressive needs.

    Examples:
    double-holdem review --ante 100 --rounds 560 --won 31000
    double-holdem review --ante 25 --hours 300 --seats 4 --drop 180000 --win 9000
    double-holdem review double-holdem-progressive --reserve --bets 1e6
    """
    from house.analysis.review.player import PlayerReview, review_player
    from house.analysis.review.reserve import review_reserve
    from house.analysis.review.table import review_table
    from house.present.blocks import Heading
    from house.present.review import Review, review_blocks
    from house.present.terminal import show

    asked: dict[str, Any] = {"ante": ante, "rounds": rounds, "hours": hours, "won": won}
    asked |= {"rounds_per_hour": rounds_per_hour, "meters": meter, "strategy": strategy}
    asked |= {"sees": sees, "seats": seats, "drop": drop, "win": win, "bets": bets}
    asked |= {"confidence": confidence}
    run: Callable[..., Review]
    if reserve or bets is not None:
        run, subject, asked["side_bet"] = review_reserve, "a reserve", side_bet
    elif {seats, drop, win} != {None}:
        run, subject, asked["side_bets"] = review_table, "a table's result", side_bet
    else:
        run, subject, asked["side_bets"] = review_player, "a player's result", side_bet
    asked = {name: value for name, value in asked.items() if value is not None}
    rules = open_game(game, option)
    _require_fit(run, subject, asked)
    with progress_bar(f"Reviewing {rules.name}") as progress:
        review = run(rules, **asked, threads=threads, cache=not no_cache, progress=progress)
    if json:
        print_json(review.to_dict())
        return
    show(Heading(f"{rules.name}: {subject}", top=True), *review_blocks(review))
    if isinstance(review, PlayerReview) and (offer := _offer(review)):
        print()
        show(offer)


def _require_fit(run: Callable[..., object], subject: str, asked: dict[str, Any]) -> None:
    """Refuse an option that this kind of review would ignore, and ask for one that it lacks."""
    taken = signature(run).parameters
    whose = "; --won is a player's result, and --win the house's at a table"
    for name in asked:
        if name not in taken:
            mend = whose if name == "won" else "; leave it out"
            raise IllegalError(f"{_FLAGS.get(name, f'--{name}')} has no part in {subject}{mend}")
    if "ante" in taken and not ("ante" in asked and asked.keys() & {"rounds", "hours"}):
        raise IllegalError(
            f"{subject} needs --ante, and --rounds or --hours, as in --ante 100 --rounds 560; "
            "--help has an example of each kind of review"
        )
    if "drop" in taken and "seats" not in asked:
        mend = whose if "drop" not in asked else ""
        raise IllegalError(f"{subject} needs --seats, the average number in play{mend}")


def _offer(review: "PlayerReview") -> str:
    """How to value the seen cards that were left unsolved."""
    from house.analysis.solver.plan import in_order

    flags = [
        f"--sees {','.join(in_order(card.sees))} (about {max(card.seconds, 1):,.0f} s)"
        for card in review.seen
        if card.seconds
    ]
    return f"To solve a seen card, add {' or '.join(flags)}. It is then kept." if flags else ""
