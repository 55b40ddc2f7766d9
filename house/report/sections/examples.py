"""Worked examples: a deal for each way that a round can end, played best and settled by `Round`."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from house.analysis.advice import advise
from house.analysis.best_play import Suited
from house.analysis.results import Analysis
from house.analysis.return_tables import result_of
from house.cards import DECK, Card, Category, HandValue
from house.game.betting import Choice, MoveKind, Moves, point_order
from house.game.deal import HOLDEM, HandRule, Street
from house.game.model import Game
from house.game.round import Bet, DealerShown, Round
from house.game.settlement import Reason, Result, Settlement, Showdown, WagerResult
from house.game.words import bet_name, capital, choice_in_words, hand_name, listing
from house.game.words.bets import may_fold, own_name, riding_streets, the_wager
from house.game.words.phrases import own_cards
from house.present.blocks import Block, Cell, Heading, Number, Steps, Table, money
from house.present.drawing import card_face, draw_cards
from house.present.earnings import currency
from house.report.sections.paytables import paid_by
from house.report.sections.wagers import payout_odds, wager_name

_ANTE, _SIDE_STAKE = 10, 5
_DEALS, _CHOOSY, _PLAYED = 3_000, 400, 40  # to look at, to be particular about, and to play best
_FOLD, _UNQUALIFIED = "A fold", "A dealer who does not qualify"
_SHOWDOWNS = {Result.WIN: "A win", Result.LOSS: "A loss", Result.TIE: "A tie"}
_AGAINST_TABLES = {"win": "A win", "push": "A push", "loss": "A loss"}

_Values = Mapping[Choice, Fraction]


@dataclass(frozen=True)
class Example:
    played: Round
    steps: Sequence[str]


def worked_examples(analysis: Analysis) -> list[Block]:
    game, found = analysis.game, find_examples(analysis)
    stakes = [(the_wager(game, name), Fraction(_ANTE)) for name in game.wagers]
    stakes += [
        (bet_name(game, street), _ANTE * game.raises.decisions[street].bet[0])
        for street in riding_streets(game)
    ]
    stakes += [(bet.name, Fraction(bet.stake or _SIDE_STAKE)) for bet in game.side_bets]
    staked = listing([f"{money(stake, currency(game))} on {name}" for name, stake in stakes], "and")
    opening = (
        f"In each round the player stakes {staked}. The figure after a choice is the mean result "
        "of the main game after it, in antes."
    )
    if any(bet.meters for bet in game.side_bets):
        opening += " Meters start at their seeds."
    blocks: list[Block] = [opening]
    absent = {
        _FOLD: "There is no example of a fold, since the player is never asked to.",
        _UNQUALIFIED: "There is no example of a dealer who does not qualify, since all do.",
    }
    endings = [*_SHOWDOWNS.values(), _FOLD, _UNQUALIFIED]
    if not game.dealer:
        endings = [one for one in (*_AGAINST_TABLES.values(), _FOLD) if one in _endings(analysis)]
    for ending in endings:
        if ending in found:
            blocks += [Heading(ending), *_told(found[ending])]
        elif ending in _endings(analysis):
            blocks.append(f"{ending} is so rare that none came up in {_DEALS:,} deals.")
        else:
            blocks.append(absent.get(ending, f"{ending} never happens with best play."))
    return blocks


def find_examples(analysis: Analysis) -> dict[str, Example]:
    """By ending. The same game always gives the same deals."""
    game, rng, wanted = analysis.game, random.Random(1), _endings(analysis)
    bet = Bet(_ANTE, {side.name: side.stake or _SIDE_STAKE for side in game.side_bets})
    found, tries = dict[str, Example](), dict.fromkeys(wanted, _PLAYED)
    for attempt in range(_DEALS):
        if not (missing := [one for one in wanted if one not in found and tries[one]]):
            break
        deck = _deal(game, rng, mirrored=attempt >= _CHOOSY and attempt % 2 == 1)
        hasty = Round(game, [bet], deck=deck)  # playing best is slow, so first see what it promises
        while not hasty.is_over:
            hasty.act(hasty.legal_actions()[0])
        for ending in missing:
            if _promises(hasty, ending, choosy=attempt < _CHOOSY):
                tries[ending] -= 1
                stubborn = ending == _FOLD and (not analysis.fold_rate or not tries[ending])
                example = _play(Round(game, [bet], deck=deck), partial(_values, analysis), stubborn)
                if _ending_of(example.played) == ending:
                    found[ending] = example
                break
    return found


def _endings(analysis: Analysis) -> list[str]:
    game = analysis.game
    endings = {
        _ending(game, row.showdown, outcome.net)
        for outcome in analysis.outcomes
        for row in outcome.rows
    }
    return sorted(endings | {_FOLD} if may_fold(game) else endings)


def _ending(game: Game, showdown: Showdown | None, net: Fraction) -> str:
    if showdown is None:
        return _FOLD
    if not game.dealer:
        return _AGAINST_TABLES[result_of(net)]
    return _SHOWDOWNS[showdown.result] if showdown.qualified else _UNQUALIFIED


def _ending_of(played: Round) -> str:
    settled = played.results[0]
    return _ending(played.game, settled.showdown, Settlement(settled.wagers).net)


def _deal(game: Game, rng: random.Random, *, mirrored: bool) -> list[Card]:
    """A mirrored deal gives the dealer the player's ranks, which makes a tie likely."""
    deck, held = rng.sample(DECK, len(DECK)), game.player.cards
    if not mirrored:
        return deck
    for place in range(min(held, game.dealer.cards)):
        twins = [n for n in range(held + place, len(deck)) if deck[n].rank == deck[place].rank]
        if twins:
            deck[held + place], deck[twins[0]] = deck[twins[0]], deck[held + place]
    return deck


def _promises(hasty: Round, ending: str, *, choosy: bool) -> bool:
    """A choosy search wants a win that shows the paytables, and a weak hand to fold."""
    game, settled, reached = hasty.game, hasty.results[0], _ending_of(hasty)
    if settled.hand is None:  # it lacked the hand that every bet needs
        return ending == _FOLD
    made = settled.hand.category
    if ending == _FOLD:
        return made is Category.HIGH_CARD
    if ending == _SHOWDOWNS[Result.WIN] and choosy:
        if any(wager.bonus for wager in game.wagers.values()):
            shows_pays = any(one.reason is Reason.BONUS for one in settled.wagers)
        else:
            shows_pays = made >= (Category.FLUSH if game.deal.is_holdem else Category.TWO_PAIR)
        hits = [one.reason is Reason.HIT for one in settled.side_bets if game.deal.is_holdem]
        return reached == ending and shows_pays and (any(hits) or not hits)
    return reached == ending and (made >= Category.PAIR or not choosy)


def _values(analysis: Analysis, played: Round) -> _Values:
    seat = played.seats[0]
    if played.street is Street.PREFLOP and not played.shown and len(seat.hole) <= 3:
        # These are known from the solve.
        hole = point_order(seat.hole)
        ranks, suited = [card.rank for card in hole], Suited.of(hole)
        for hand in analysis.starting_hands:
            if [card.rank for card in hand.cards] == ranks and hand.suited is suited:
                mine = dict(zip((*hand.cards, None), (*hole, None), strict=True))
                return {Choice(one.move, mine[one.point]): v for one, v in hand.values.items()}
    advice = advise(
        played.game,
        seat.hole,
        played.board,
        point=seat.point,
        raised=seat.moves,
        shown=next(iter(played.shown), None),
    )
    return {option.choice: option.value for option in advice.options}


def _play(played: Round, values_of: Callable[[Round], _Values], stubborn: bool) -> Example:
    """A stubborn player checks and folds, whatever is best."""
    game, steps = played.game, []
    while not played.is_over:
        values = sorted(values_of(played).items(), key=lambda item: -item[1])
        choice = played.legal_actions()[-1] if stubborn else values[0][0]
        others = {one: Number(value, 4, signed=True) for one, value in values}
        own, best = others.pop(choice), values[0][1]
        when = capital(game.board.when(played.street))
        if played.board:
            when += f" ({' '.join(map(card_face, played.board))})"
        several = choice.move and len(game.raises.decisions) > 1
        if several and (name := own_name(game, played.street)):
            when += f", for {name},"
        worse = "" if own.value == best else ", though it is not best"
        passed = "; ".join(f"{_worded(game, one)} ({value})" for one, value in others.items())
        passed = f"Passed over: {passed}." if passed else "This hand allows nothing else."
        steps.append(
            f"{when} the player chooses “{_worded(game, choice)}” ({own}){worse}. {passed}"
        )
        played.act(choice)
    return Example(played, steps)


def _worded(game: Game, choice: Choice) -> str:
    return choice_in_words(game, choice, "" if choice.point is None else card_face(choice.point))


def _described(game: Game, hand: HandValue) -> str:
    return hand_name(hand.description.lower(), game.ranking)


def _showdown(game: Game, hand: HandValue | None, dealer: DealerShown | None) -> str:
    if hand is None:
        return "The player has folded."
    told = f"The player's hand: {_described(game, hand)}."
    if dealer is None:
        return told
    qualifying = ""
    if game.dealer.calls:
        verdict = "qualify" if dealer.qualified else "do not qualify"
        qualifying = f"; the {own_cards(game.board)} {verdict}"
    elif not game.dealer.always_qualifies:
        qualifying = "; it qualifies" if dealer.qualified else "; it does not qualify"
    told += f" The dealer's hand: {_described(game, dealer.hand)}{qualifying}."
    if hand.description == dealer.hand.description and hand != dealer.hand:
        told += " The other cards decide."
    if (
        hand == dealer.hand
        and dealer.qualified
        and (game.dealer.wins_ties or game.player.wins_ties)
    ):
        winner = "dealer" if game.dealer.wins_ties else "player"
        told += f" The hands tie, and in this game the {winner} wins ties."
    return told


def _told(example: Example) -> list[Block]:
    played, game = example.played, example.played.game
    seat, settled = played.seats[0], played.results[0]
    dealer = next((event for event in played.events if isinstance(event, DealerShown)), None)
    rows = _main_rows(game, settled.wagers, seat.moves)
    rows += [_settled(game, result, side=True) for result in settled.side_bets]
    rows.append(["Net", "", "", "", money(settled.net, currency(game), signed=True)])
    cards, points = {"Player": seat.hole}, [seat.point]
    if played.board:
        cards["Board" if game.board == HOLDEM else "Community"] = played.board
    if dealer:
        cards["Dealer (first card face up)" if played.shown else "Dealer"] = dealer.cards
        points.append(dealer.point if game.dealer.rule is HandRule.V else None)
    return [
        draw_cards(cards, points),
        Steps([*example.steps, _showdown(game, settled.hand, dealer)]),
        Table("", ("Wager", "Why", "Stake", "Pays", "Net"), rows, (0, 1), total=True),
    ]


def _main_rows(game: Game, results: Sequence[WagerResult], moves: Moves) -> list[list[Cell]]:
    """The opening wagers, each street's bet or its taking back, and then any cap."""
    rows = [_settled(game, result, side=False) for result in results]
    place = sum(one.street is None and one.reason is not Reason.CAPPED for one in results)
    for move in moves:
        if move.kind is MoveKind.TAKE_BACK:
            rows.insert(place, [bet_name(game, move.street), "the player took it back", "", "", ""])
        if move.size or move.kind is MoveKind.TAKE_BACK:
            place += 1
    return rows


def _settled(game: Game, result: WagerResult, *, side: bool) -> list[Cell]:
    paid, sign = paid_by(game, result, side=side), currency(game)
    why = "the hand pushes" if result.reason is Reason.HIT and not result.net else result.reason
    return [
        result.wager if side else wager_name(game, result),
        f"{why} ({paid[0]})" if paid else str(why),
        money(result.stake, sign) if result.stake else "",
        str(paid[1]) if paid else payout_odds(result.net, result.stake),
        money(result.net, sign, signed=True),
    ]
