import re
import secrets
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

import typer

from house.cli._common import (
    DEFAULT_GAME,
    GameArgument,
    OptionOption,
    Panel,
    SeedOption,
    open_game,
    tell,
)
from house.errors import InputError, MalformedError

PANEL = Panel.PLAY


class Play(StrEnum):
    MENU = "menu"
    RING_GAME = "ring-game"
    SIT_AND_GO = "sit-and-go"
    TOURNAMENT = "tournament"


class Speed(StrEnum):
    NORMAL = "normal"
    FAST = "fast"
    FASTEST = "fastest"


def _amount_option(text: str, **options: Any) -> Any:
    return typer.Option(metavar="AMOUNT", help=text, rich_help_panel="Money", **options)


def _flag(name: str, text: str) -> Any:
    return typer.Option(name, help=text)


def command(
    game: GameArgument = DEFAULT_GAME,
    play: Annotated[
        Play | None,
        typer.Option(
            metavar="WHAT",
            case_sensitive=False,
            help="Open the menu, ring-game, sit-and-go or tournament; a saved game resumes.",
            rich_help_panel="Card room",
        ),
    ] = None,
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="PRESET|FILE",
            help="Set up a tournament under these rules.",
            rich_help_panel="Card room",
        ),
    ] = None,
    option: OptionOption = None,
    seats: Annotated[
        str,
        typer.Option(
            metavar="N|LIST",
            help='1 to 7, for one person among computers; or a list: "person,computer,person".',
        ),
    ] = "1",
    theme: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A theme file: logo, colours and a contact line."),
    ] = None,
    speed: Annotated[
        Speed, typer.Option(metavar="PACE", case_sensitive=False, help="normal, fast or fastest.")
    ] = Speed.NORMAL,
    pin: Annotated[
        str | None,
        typer.Option(
            metavar="DIGITS",
            help="Guards the operator's panel.",
            show_default="a kiosk makes one up",
        ),
    ] = None,
    fullscreen: Annotated[bool, _flag("--fullscreen", "Fill the screen.")] = False,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="The window's size, such as 1280x720.")
    ] = None,
    kiosk: Annotated[
        bool, _flag("--kiosk", "Reset the credits for each visitor; the window will not close.")
    ] = False,
    idle: Annotated[
        int, typer.Option(min=0, help="Idle seconds before the table plays itself; 0 for never.")
    ] = 45,
    coach: Annotated[bool, _flag("--coach", "Start with the coach on.")] = False,
    four_colour: Annotated[bool, _flag("--four-colour", "Start with a four-colour deck.")] = False,
    mute: Annotated[bool, _flag("--mute", "Start with the sound off.")] = False,
    journal: Annotated[
        Path | None,
        typer.Option(help="Where rounds are recorded.", show_default="in your data folder"),
    ] = None,
    seed: SeedOption = None,
    credits: Annotated[
        str | None, _amount_option("Starting credits.", show_default="as last time, or 1000")
    ] = None,
    min_ante: Annotated[str, _amount_option("The smallest ante.")] = "5",
    max_ante: Annotated[str, _amount_option("The largest ante.")] = "200",
    max_side_bet: Annotated[str, _amount_option("The largest side bet.")] = "100",
    chips: Annotated[
        str, typer.Option(metavar="LIST", help="Up to six chip values.", rich_help_panel="Money")
    ] = "1,5,25,100",
) -> None:
    """Play any game at the demo table, for play money.

    Example: double-holdem table --fullscreen --kiosk --credits 500
    """
    from house.floor.limits import Limits
    from house.floor.records import open_journal
    from house.floor.seating import parse_sitters
    from house.floor.session import Session, shuffled_decks
    from house.present.theme_file import load_theme
    from house.tournament.rule_files import RuleSheet
    from pygame_table.app import App
    from pygame_table.housegame.keypad import MAX_KEYS
    from pygame_table.housegame.operator import Operator
    from pygame_table.housegame.play import PlayScene
    from pygame_table.housegame.words import lettering_warning, printed_names
    from pygame_table.menu import Menu
    from pygame_table.ui.theme import UNBRANDED

    house_game = open_game(game, option)
    sheet = None if rules is None else RuleSheet.read(rules)
    limits = Limits(
        min_ante=_amount("--min-ante", min_ante),
        max_ante=_amount("--max-ante", max_ante),
        max_side_bet=_amount("--max-side-bet", max_side_bet),
        chips=_chips(chips),
    )
    start = None if credits is None else _amount("--credits", credits)
    window = None if size is None else _size(size)
    if kiosk and not idle:
        raise InputError("--kiosk tells one visitor from the next by --idle, so it cannot be 0")
    try:
        sitters = parse_sitters(seats)
    except InputError as error:
        raise MalformedError(f"--seats: {error}") from None
    brand = UNBRANDED if theme is None else load_theme(theme)
    if pin is not None and not re.fullmatch(f"[0-9]{{4,{MAX_KEYS}}}", pin):
        raise MalformedError(f"--pin: a PIN is 4 to {MAX_KEYS} digits")
    names = [*printed_names(house_game), brand.contact, sheet.rules.name if sheet else ""]
    if warning := lettering_warning(*names):
        tell(f"Warning: {warning}")
    if kiosk and pin is None:
        pin = f"{secrets.randbelow(10**4):04}"
        tell(f"The operator's PIN is {pin}. Choose your own with --pin.")
    with (
        open_journal(journal) as opened,
        App(
            window,
            fullscreen=fullscreen,
            kiosk=kiosk,
            muted=mute,
            four_colours=four_colour,
            speed=speed,
            brand=brand,
        ) as app,
    ):
        session = Session(
            house_game,
            limits,
            credits=start,
            journal=opened,
            decks=shuffled_decks(seed),
            sitters=sitters,
        )
        tell(f"Recording to {opened.path}")
        menu = Menu(app, beside=opened.path, seed=seed, rules=sheet)
        app.push(
            PlayScene(
                app, session, idle=idle, coach=coach, open_menu=menu.open, operator=Operator(pin)
            )
        )
        if play or sheet:
            menu.open(str(play or Play.TOURNAMENT))
        app.run()


def _amount(option: str, text: str) -> Fraction:
    from house.floor.money import parse_credits

    try:
        return parse_credits(text)
    except MalformedError as error:
        raise MalformedError(f"{option}: {error}") from None


def _chips(text: str) -> tuple[Fraction, ...]:
    values = [value for value in re.split(r"[\s,;]+", text) if value]
    if any(re.match(r"0\d", value) for value in values):
        raise MalformedError(
            f"--chips: commas part the values in {text!r}, so write 1000, not 1,000"
        )
    return tuple(_amount("--chips", value) for value in values)


def _size(text: str) -> tuple[int, int]:
    from pygame_table.app import LARGEST_WINDOW, SMALLEST_WINDOW

    if match := re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", text):
        size = int(match[1]), int(match[2])
        if all(SMALLEST_WINDOW[side] <= size[side] <= LARGEST_WINDOW[side] for side in (0, 1)):
            return size
    least, most = ("x".join(map(str, end)) for end in (SMALLEST_WINDOW, LARGEST_WINDOW))
    raise MalformedError(f"--size: {text!r} is not a size from {least} to {most}")
