"""What the table says during a round: its prompts, and the names of hands, moves and seats."""

import textwrap
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from house.cards import Card, HandValue
from house.floor.limits import put_out
from house.floor.money import format_credits
from house.floor.names import raise_name
from house.floor.seating import Sitters, people
from house.game import Choice, Game, Move, MoveKind, Round
from house.game.amounts import format_amount
from house.game.betting import legal_moves, needed_for
from house.game.lines import lines_of
from house.game.ranking import Ranking
from house.game.settlement import settle
from house.game.words import a_hand, capital, hand_name, listing, qualifier_in_words
from house.game.words.bets import surrendered
from house.game.words.phrases import sentences
from house.game.words.ranges import range_in_words
from house.game.words.side_bets import lost_on_a_fold
from house.present.blocks import Table
from house.present.rules import dealer_ribbon
from pygame_table.ui.chips import Amount
from pygame_table.ui.suits import cards_text
from pygame_table.ui.text import missing_letters
from pygame_table.ui.theme import CREAM, LOSS, WIN
from pygame_table.ui.widgets import Message

_LETTERS_IN_A_ROW, _LETTERS_IN_THE_RIBBON = 32, 66
_MOST_CALLING_ROWS = 8


def printed_names(game: Game) -> list[str]:
    """All of a game's own text that the table shows."""
    names = [game.name, *map(game.wager_name, game.wagers)]
    names += [raise_name(game, street) for street in (None, *game.raises.decisions)]
    for bet in game.side_bets:
        names += [bet.name, bet.currency, *bet.seeds]
    for key in game.tables():
        names += game.options(key)
    return names


def lettering_warning(*texts: str) -> str:
    """Empty if the table's typefaces can draw all of them."""
    missing = missing_letters("".join(texts))
    if not missing:
        return ""
    codes = ", ".join(f"U+{ord(letter):04X}" for letter in missing[:3])
    more = f" and {len(missing) - 3} more" if len(missing) > 3 else ""
    where = next(text for text in texts if missing_letters(text))
    return (
        f"The table’s typefaces lack some letters ({codes}{more}), which show as boxes, as in"
        f" “{where}”. Use Latin, Greek or Cyrillic letters, or put the words in a logo."
    )


def seat_name(sitters: Sitters, seat: int) -> str:
    persons = people(sitters)
    if seat not in persons:
        return "Computer"
    return "You" if len(persons) == 1 else f"Player {persons[seat]}"


def dealer_needs(game: Game, raised: Fraction) -> str:
    """What the dealer needs against a bet of so many antes: "a pair of fours or better"."""
    hands = game.dealer.calls_against(raised)
    return range_in_words(hands) if hands else qualifier_in_words(game)


def ribbon_text(game: Game) -> str:
    """A calling rule too long for the ribbon is left to its note."""
    ribbon = dealer_ribbon(game)
    if game.dealer.calls and len(ribbon) > _LETTERS_IN_THE_RIBBON:
        ties = " · wins ties" if game.dealer.wins_ties else ""
        return f"Dealer calls or folds on the hole cards{ties}"
    return ribbon


def calling_note(game: Game) -> Table:
    """The hole cards that the dealer calls with, in rows short enough for a frame on the felt."""
    calls, rows = game.dealer.calls, []
    for size in calls if isinstance(calls, Mapping) else [Fraction(0)]:
        if size:
            rows.append(["Against a bet of", f"{format_amount(size)}× ante"])
        lines = textwrap.wrap(capital(dealer_needs(game, size)), _LETTERS_IN_A_ROW)
        rows += [[line] for line in lines]
    if len(rows) > _MOST_CALLING_ROWS:
        rows = [*rows[: _MOST_CALLING_ROWS - 1], ["More under Help"]]
    by_points = "points" in qualifier_in_words(game)
    note = "An ace counts 11, and a face card 10" if by_points else "With these hole cards"
    return Table("Dealer calls", (), rows, note=note)


def hand_in_words(hand: HandValue, ranking: Ranking) -> str:
    return hand_name(str(hand).lower(), ranking)


def held_name(game: Game, held: Sequence[Card], board: Sequence[Card]) -> str:
    """What these hole cards make together with the board so far."""
    return _best_name(
        game.ranking, tuple((*one, *board) for one in game.player.rule.holdings(held))
    )


@lru_cache
def _best_name(ranking: Ranking, hands: tuple[tuple[Card, ...], ...]) -> str:
    """Too few cards for a whole hand make no straight or flush."""
    if len(hands[0]) >= ranking.cards:
        return capital(hand_in_words(max(map(ranking.evaluate, hands)), ranking))
    best = max(ranking.strength(ranking.best(cards)) for cards in hands)
    return capital(str([one for one in lines_of(ranking) if ranking.strength(one) <= best][-1]))


def colour_of(net: Amount) -> str:
    if not net:
        return CREAM
    return WIN if net > 0 else LOSS


def net_text(net: Amount) -> str:
    return format_credits(net, signed=True) if net else "Push"


def move_text(game: Game, choice: Choice, ante: Amount) -> str:
    """As on its button: "Bet 20", "Play 5", "Check", "Let it ride"."""
    move = choice.move
    if not move:
        return "Set the V"
    if move.street in put_out(game):
        return "Let it ride" if move.size else "Take back"
    if move.size:
        name = _given_name(game, move)
        return f"{name if name.isalpha() else 'Bet'} {format_credits(move.size * ante)}"
    if move.kind is MoveKind.FOLD and surrendered(game):
        return "Surrender"
    return move.kind.capitalize()


def _given_name(game: Game, move: Move) -> str:
    """What the game file calls a bet, if anything."""
    return game.raises.decisions[move.street].name or game.raises.name or ""


def move_note(game: Game, move: Move | None) -> str:
    """Under a bet's label: its name where the label has no room for that, or else its size."""
    if not move:
        return "Final"
    name = _given_name(game, move)
    return name if name and not name.isalpha() else f"{format_amount(move.size)}× ante"


def why_not(game: Game, moves: Sequence[Move], ante: Amount) -> str:
    """The hand that each of some bets needs, as in "A bet of 10 needs a pair or better"."""
    amounts: dict[str, list[str]] = {}
    for move in sorted(moves, key=lambda move: move.size):
        if needed := needed_for(game, move):
            amounts.setdefault(a_hand(needed, game.ranking), []).append(
                format_credits(move.size * ante)
            )
    return sentences(
        *(
            f"A bet of {listing(sizes, 'or')} needs {hand} or better."
            for hand, sizes in amounts.items()
        )
    )


def at_risk_in_a_fold(played: Round) -> list[str]:
    """The side bets that the seat to act has made, and that a fold would lose."""
    made = played.seats[played.turn or 0].bet.side_bets
    return [name for name in lost_on_a_fold(played.game) if made.get(name)]


def choice_text(game: Game, choice: Choice, ante: Amount) -> str:
    """In a sentence: "point A♠ and bet 20"."""
    point = [] if choice.point is None else [f"point {cards_text(choice.point)}"]
    return " and ".join(point + ([move_text(game, choice, ante).lower()] if choice.move else []))


def matching_bets(game: Game) -> list[str]:
    """The names of the bets that go out with the ante."""
    blind = [game.wager_name("blind")] if game.blind else []
    return blind + [raise_name(game, street) for street in put_out(game)]


def invitation(game: Game) -> Message:
    told = [f"Pick a chip, tap the {game.wager_name('ante').upper()} circle, then press Deal."]
    if names := matching_bets(game):
        told.append(f"{listing(names, 'and')} {'goes' if len(names) == 1 else 'go'} out with it.")
    if game.side_bets:
        told.append("Side bets are optional.")
    return Message("Place your bet", sentences(*told))


def prompt(played: Round, point: Card | None) -> Message:
    """What to do now, given the point that the player has in mind."""
    game, seat, choices = played.game, played.seats[played.turn or 0], played.legal_actions()
    ante, moves = seat.bet.ante, legal_moves(game, played.street, seat.moves)
    offered = {one.move for one in choices if point is None or one.point in (point, None)}
    in_order = [move for move in (*moves[-2::-1], *moves[-1:]) if move in offered]
    texts = [move_text(game, Choice(move), ante).lower() for move in in_order]
    question = f"{capital(listing(texts, 'or'))}?" if texts else "Set the V when you are ready"
    barred = why_not(game, [move for move in moves if move not in offered], ante)
    if played.street is game.point_street:
        if point is None:
            return Message(
                "Tap a card to make it your point",
                "The point goes in the middle of your V and plays with each of the other two cards."
                " That gives you two hands, and the better one counts.",
            )
        return Message(
            question,
            f"{cards_text(point)} is your point, and plays in both hands."
            f" Tap another card to change it; it is final once you go on. {barred}".rstrip(),
        )
    match moves[-1].kind:
        case MoveKind.FOLD:
            lost = format_credits(-settle(game, (*seat.moves, moves[-1]), None).net * ante)
            stakes = listing(
                [f"{lost} credits", *(f"your {name} bet" for name in at_risk_in_a_fold(played))],
                "and",
            )
            body = f"Bet to stay in, or {texts[-1]} and give up {stakes}."
        case MoveKind.TAKE_BACK:
            stake, name = format_credits(moves[0].size * ante), raise_name(game, played.street)
            body = f"Leave the {stake} on {name} in play, or take it back. You stay in either way."
        case _:
            body = "Bet now, or check to stay in for nothing more."
    return Message(question, sentences(body, barred))
