"""What the API's requests carry. A fault names its field by its path from the top of the body."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Base64Bytes, Field, PlainValidator, ValidationInfo

from house.analysis.comparison import MAX_GAMES
from house.analysis.earnings import ROUNDS_PER_HOUR
from house.analysis.protection.study import ALL_TABLES
from house.design.rack_cards import DEFAULT_LINES, MAX_CARD_LINES
from house.design.tuning import GENTLE, WITHIN, parse_edge, parse_targets
from house.errors import IllegalError, InputError, MalformedError, show
from house.game import Game, load_preset
from house.game.keys import ranking_key
from house.game.lines import HandLine, lines_of
from house.game.model import TableLike
from house.game.ranking import FIVE_CARD, Ranking
from house.game.strategy.files import Strategy
from house.game.wagers import MAX_OPTIONS
from house.present.theme import MAX_THEME_BYTES, UNBRANDED, Brand
from house.report import ReportFormat, ReportRecord, TableTerms
from house.report.record import read_fact
from house.report.studies import MAX_PACE, NEW_CARD
from house.text.numbers import parse_count, parse_money, parse_number
from house.text.reading import decode_text
from house.text.toml import FieldError, Section, one_of
from house.web import json_body

MAX_AMOUNT = 10**9


def _game(value: object) -> Game:
    """Text is only ever a preset's name: a client must not name a file."""
    if isinstance(value, str):
        return load_preset(value[:100])
    if not isinstance(value, dict):
        raise MalformedError(f"{show(value)} should be a preset's name or a game as an object")
    return Game.from_dict(value)


def _draft(value: object) -> Game | dict[str, Any]:
    """A game that may be unfinished, and so is left unchecked."""
    return value if isinstance(value, dict) else _game(value)


def _positive(read: Callable[[object], Fraction], most: int) -> PlainValidator:
    def checked(value: object) -> Fraction:
        if not 0 < (amount := read(value)) <= most:
            raise IllegalError(f"{show(value)} should be above 0 and at most {most:,}")
        return amount

    return PlainValidator(checked)


def _edge(value: Any) -> Fraction:
    try:
        return parse_edge(value, name="")
    except MalformedError as error:
        raise MalformedError(str(error).removeprefix(": ")) from None


def _targets(value: object) -> list[Fraction]:
    try:
        return parse_targets(str(value))
    except InputError as error:
        raise MalformedError(str(error).removeprefix("target: ")) from None


def _within(value: Any) -> Fraction | str:
    return GENTLE if str(value).strip().lower() == GENTLE else _edge(value)


def _table(value: object) -> TableLike:
    if value is None or isinstance(value, str | list):
        return value
    raise MalformedError(f"{show(value)} should be a paytable's name or its path")


def _raised(value: object) -> str | Fraction | None:
    if isinstance(value, list | dict):
        raise MalformedError(f"{show(value)} should be antes, as in 3 or 'preflop 2, flop 1'")
    return value if value is None or isinstance(value, str) else parse_number(value)


def _hand(value: object, info: ValidationInfo) -> HandLine:
    hand, ranking = HandLine.parse(value), info.data.get("ranking", FIVE_CARD)
    if hand not in lines_of(ranking) and not ranking.has(hand):
        raise IllegalError(f"the {ranking} ranking has no {hand}")
    return hand


def _fitting(strategy: Strategy, info: ValidationInfo) -> Strategy:
    if "game" in info.data:
        strategy.check(info.data["game"])
    return strategy


def _card(value: Any, info: ValidationInfo) -> Strategy | str | None:
    """No other text is taken, since it could name a file."""
    return value if value in (None, NEW_CARD) else _fitting(Strategy.from_dict(value), info)


def _fact(value: object, info: ValidationInfo) -> str:
    return read_fact(str(info.field_name), value)


AnyGame = Annotated[Game, PlainValidator(_game)]
Fact = Annotated[str, PlainValidator(_fact)]
Pace = Annotated[Fraction, _positive(parse_number, MAX_PACE)]
Money = Annotated[Fraction, _positive(parse_money, MAX_AMOUNT)]
Table = Annotated[TableLike, PlainValidator(_table)]
Edge = Annotated[Fraction, PlainValidator(_edge)]


class RequestBody(Section):
    @classmethod
    def read(cls, part: str | None = None) -> Self:
        return cls.from_dict(json_body(part))


class HandBody(RequestBody):
    ranking: Annotated[Ranking, ranking_key("")] = FIVE_CARD
    hand: Annotated[HandLine, PlainValidator(_hand)]


class GameBody(RequestBody):
    game: AnyGame


class RiskBody(GameBody):
    ante: Money = Fraction(1)
    rounds_per_hour: Pace = ROUNDS_PER_HOUR


class CapBody(GameBody):
    max_payout: Money
    antes: tuple[Money, ...] = ()


class PreviewBody(RequestBody):
    game: Annotated[Game | dict[str, Any], PlainValidator(_draft)]
    table: Table = None
    sheet: str | None = None
    column: str | None = None
    options: bool = False
    skip: tuple[int, ...] = ()
    odds: str | None = None


class _AimBody(GameBody):
    table: Table = None
    locked: tuple[str, ...] = ()
    within: Annotated[Fraction | str, PlainValidator(_within)] = WITHIN


class TuneBody(_AimBody):
    target: Edge
    count: int = 3


class TargetsBody(RequestBody):
    target: Annotated[list[Fraction], PlainValidator(_targets)]


class OptionsBody(_AimBody):
    targets: Annotated[tuple[Edge, ...], Field(min_length=1, max_length=MAX_OPTIONS)]


class AdviseBody(GameBody):
    hole: str
    board: str = ""
    point: str | None = None
    shown: str | None = None
    raised: Annotated[str | Fraction | None, PlainValidator(_raised)] = None


class StrategyBody(RequestBody):
    strategy: Strategy


class PlayBody(GameBody):
    strategy: Annotated[Strategy, AfterValidator(_fitting)]


class CardBody(GameBody):
    lines: Annotated[int, PlainValidator(lambda typed: parse_count(typed, 1, MAX_CARD_LINES))] = (
        DEFAULT_LINES
    )


class ProtectBody(GameBody):
    leaks: tuple[str, ...] | None = None
    seats: tuple[int, ...] = tuple(ALL_TABLES)
    deals: int | None = None
    seed: int = 0


class ThemeBody(RequestBody):
    """A theme file and its logo, in base64. The logo's path is never opened."""

    file: Base64Bytes
    logo: Base64Bytes = b""

    def brand(self) -> Brand:
        from house.present.theme_file import parse_theme  # pygame is slow to import

        def logo(name: str) -> bytes:
            if not self.logo:
                raise IllegalError(f"choose the picture {show(name)} too, as the theme's logo")
            return self.logo

        if len(self.file) > MAX_THEME_BYTES:
            raise IllegalError(f"the theme is larger than the limit of {MAX_THEME_BYTES:,} bytes")
        try:
            return parse_theme(decode_text(self.file, "the theme"), "the theme", logo)
        except FieldError as error:  # its key is the file's, and not the request's
            raise MalformedError(str(error)) from None


def _theme(value: Any) -> Brand:
    return UNBRANDED if value is None else ThemeBody.from_dict(value).brand()


Theme = Annotated[Brand, PlainValidator(_theme)]


class CompareBody(GameBody):
    rivals: Annotated[tuple[AnyGame, ...], Field(min_length=1, max_length=MAX_GAMES - 1)]


class SheetBody(CompareBody):
    theme: Theme = UNBRANDED
    paper: str = "a4"
    ante: str | float | None = None
    """As it was typed, since the sheet takes its currency sign."""
    rounds_per_hour: Pace | None = None


class ChangesBody(GameBody):
    since: AnyGame


class RecordBody(GameBody):
    author: Fact = ""
    client: Fact = ""
    revision: Fact = ""
    date: Fact = ""

    @property
    def record(self) -> ReportRecord:
        return ReportRecord(self.author, self.client, self.revision, self.date)


Card = Annotated[Strategy | str | None, PlainValidator(_card)]


class PieceBody(RecordBody):
    theme: Theme = UNBRANDED
    strategy: Card = None


class ReportBody(RecordBody):
    format: Annotated[ReportFormat, one_of(ReportFormat)] = ReportFormat.HTML
    min_ante: Money | None = None
    max_ante: Money | None = None
    max_side_bet: Money | None = None
    max_payout: Money | None = None
    ante: Money | None = None
    rounds_per_hour: Pace | None = None

    @property
    def terms(self) -> TableTerms:
        limits = self.min_ante, self.max_ante, self.max_side_bet, self.max_payout
        return TableTerms(*limits, self.rounds_per_hour, ante=self.ante)


class FullReportBody(ReportBody):
    strategy: Card = None
    protection: bool = False
    since: Annotated[
        Game | None, PlainValidator(lambda one: None if one is None else _game(one))
    ] = None
