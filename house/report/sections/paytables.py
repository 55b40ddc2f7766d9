"""Paytables, whose pays are a workbook's inputs."""

from dataclasses import dataclass, replace

from house.game.amounts import Share, Sum
from house.game.files.editing import paid_alike
from house.game.lines import Line, card_line
from house.game.model import Game
from house.game.paytable import AnyTable, TableKey
from house.game.settlement import Reason, WagerResult
from house.game.strategy.files import Strategy
from house.game.words import line_name, listing
from house.game.words.paytables import posted_names
from house.game.words.phrases import own_cards
from house.present.blocks import INPUT, Number, Table, cell_name
from house.ranges import Range


@dataclass(frozen=True)
class NamedTable:
    """A paytable, with the name that its pays go by in formulas."""

    key: str
    title: str
    table: AnyTable

    def pay(self, place: int) -> Number:
        pay = self.table.lines[place].pay
        name, worded = cell_name(INPUT, self.key, place), self.table.show(pay)
        if isinstance(pay, Sum):
            return Number(pay.amount, None, before=pay.sign, worded=worded, name=name)
        if isinstance(pay, Share):
            return Number(pay.share, 2, True, after=f" of {pay.meter}", worded=worded, name=name)
        return Number(pay, None, after=" to 1", worded=worded, name=name)

    def pay_for(self, line: Line) -> Number | None:
        return next((self.pay(n) for n, paid in enumerate(self.table) if paid.line == line), None)

    @property
    def block(self) -> Table:
        lines = (line_name(self.table, line) for line, _ in self.table)
        heading = "First that matches" if self.table.listed else "Hand, or better"
        rows: list[list[str | Number]] = [[line, self.pay(n)] for n, line in enumerate(lines)]
        return Table(self.title, (heading, "Pays"), rows)


def named_table(game: Game, key: TableKey, option: str | None = None) -> NamedTable:
    """One of a wager's options, or by default its table in play."""
    tables, options = game.tables(), game.options(key)
    place = list(tables).index(key)
    if not options:
        return NamedTable(f"table {place}", game.title(key), tables[key])
    chosen = option or str(game.wager(key).in_play)
    title = game.title(key) + (f", option {option_label(game, key, option)}" if option else "")
    return NamedTable(f"table {place}.{list(options).index(chosen)}", title, options[chosen])


def option_label(game: Game, key: TableKey, option: str) -> str:
    return f"{option} (in play)" if option == game.wager(key).in_play else option


def envy_table(game: Game, place: int) -> NamedTable | None:
    bet = game.side_bets[place]
    return NamedTable(f"envy {place}", f"{bet.name}: envy", bet.envy) if bet.envy else None


def posted_paytables(game: Game) -> list[Table]:
    """The tables in play as players see them: main wagers that pay alike share one."""
    sharing: dict[object, list[TableKey]] = {}
    for key, table in game.tables().items():
        sharing.setdefault(key if key.is_side_bet else table, []).append(key)
    tables = []
    for keys in sharing.values():
        titles = [game.title(key) for key in keys]
        every_bet = len(keys) > 1 and paid_alike(game, keys[0]) == keys
        title = "Every bet" if every_bet else listing(titles, "and")
        tables.append(_posted(game, keys[0], replace(named_table(game, keys[0]), title=title)))
    for n, bet in enumerate(game.side_bets):
        if envy := envy_table(game, n):
            tables.append(_posted(game, TableKey("side_bets", bet.name), envy))
    return tables


def _posted(game: Game, key: TableKey, named: NamedTable) -> Table:
    names = posted_names(game, key, named.table)
    return replace(named.block, rows=[[name, named.pay(n)] for n, name in enumerate(names)])


def listed_paytables(game: Game) -> list[Table]:
    """With every option."""
    tables = []
    for key in game.tables():
        if game.options(key):
            tables += [named_table(game, key, option) for option in game.options(key)]
        else:
            tables.append(named_table(game, key))
    tables += filter(None, (envy_table(game, n) for n in range(len(game.side_bets))))
    return [table.block for table in tables]


def paid_by(game: Game, result: WagerResult, *, side: bool = False) -> tuple[str, Number] | None:
    """The line that paid a main wager, or a `side` bet, and its pay."""
    if result.line is None or result.reason is Reason.DID_NOT_WIN:
        return None
    if side:
        key = TableKey("side_bets", result.wager)
    elif result.reason is Reason.BONUS:
        key = TableKey(result.wager.removesuffix(" bonus"), "bonus")
    elif result.street is not None:
        key = TableKey("raises")
    elif result.reason is Reason.PAID_ON_LOSS:
        key = TableKey(result.wager, "pays_on_loss")
    else:
        key = TableKey(result.wager)
    table = named_table(game, key)
    pay = table.pay_for(result.line)
    return (line_name(table.table, result.line), pay) if pay else None


def range_key(game: Game, card: Strategy | None = None) -> list[str]:
    """How to read ranges of hole cards, if the game's paytables or its card name any."""
    tables = [table for bet in game.side_bets for table in bet.options.values() or [bet.pays]]
    lines = [card_line(line) for table in tables for line, _ in table]
    in_tables = any(line.hole or line.dealer for line in lines)
    on_card = card is not None and any(isinstance(one.value, Range) for one in card.conditions)
    if not (in_tables or on_card):
        return []
    key = (
        f"{own_cards(game.board).capitalize()} are written by rank, with T for ten. AKs is suited, "
        "AKo unsuited, AK either, and AsKs those two spades. 77+ is that pair or a higher one, KT+ "
        "is a king with a ten up to a queen, and JJ-KK is both ends and all between."
    )
    if max(game.player.cards, game.dealer.cards) > 2:
        key += " More than two cards count if any two of them do."
    return [key]
