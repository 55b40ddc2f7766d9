"""The rules in words, for the wall. Every figure comes from the rule file."""

from collections.abc import Iterator

from house.cardroom import Variant
from house.tournament import TournamentRules
from house.tournament.amounts import count_of, format_percent, ordinal
from house.tournament.clock import Clock
from house.tournament.rules import Balance, FirstButton, Mover

_MISDEALS = (
    "A misdeal is reshuffled and dealt again with the same button. It is a misdeal if the first"
    " card lands face up, or two or more cards do; if a player or the board gets too many cards; if"
    " the deal starts at the wrong seat or goes out of order; or if a player gets too few.",
    "It is not a misdeal if one later card is exposed (the first burn card replaces it), or if a"
    " player exposes their own.",
)
_CONDUCT = (
    "The director's word is final.",
    "An amount that you announce binds you.",
    "Keep your chips in view, the large ones in front.",
    "No advice, no talk of a live hand and no phones.",
    "Do not look at undealt or discarded cards.",
)


def sections(rules: TournamentRules) -> dict[str, list[str]]:
    return {
        "Entry and chips": [*_entry(rules), *_rebuys(rules)],
        "Money and prizes": list(_prizes(rules)),
        "Play": list(_play(rules)),
        "Tables": list(_tables(rules)),
        "Misdeals": list(_MISDEALS),
        "Conduct": [_CONDUCT[0], *rules.notes, *_CONDUCT[1:]],
    }


def schedule(rules: TournamentRules) -> list[dict[str, str]]:
    clock, rows, minute = Clock(rules.clock), [], 0
    for number in range(1, len(rules.clock.levels) + 1):
        level, following = clock.level_numbered(number), clock.level_numbered(number + 1)
        after = []
        if level.break_seconds:
            after.append(f"{level.break_seconds // 60} min break")
        if following.chip > level.chip:
            after.append(f"colour up to {following.chip:,}")
        rows.append(
            {
                "Level": str(number),
                "Starts": f"{minute // 60}:{minute % 60:02}",
                "Minutes": str(level.seconds // 60),
                "Blinds": level.blinds,
                "Then": ", ".join(after),
            }
        )
        minute += (level.seconds + level.break_seconds) // 60
    return rows


def first_button(rules: TournamentRules) -> str:
    if rules.tables.first_button is FirstButton.SEAT_1:
        return "Seat 1 has the first button."
    return "The high card takes the first button; spades beat hearts, then diamonds, then clubs."


def _entry(rules: TournamentRules) -> Iterator[str]:
    on_the_day, prepaid = (rules.offer(*rules.entry.terms(prepaid=p)) for p in (False, True))
    in_advance = "" if prepaid == on_the_day else f", or in advance {prepaid}"
    yield f"Entry is {on_the_day}{in_advance}."
    if rules.sign_in:
        yield f"Once, at sign-in: {rules.offer(rules.sign_in.price, rules.sign_in.chips)}."


def _rebuys(rules: TournamentRules) -> Iterator[str]:
    rule = rules.rebuy
    if rule is None:
        yield "There are no re-buys."
        return
    stack = f"fewer than {rule.under_chips:,} chips" if rule.under_chips > 1 else "an empty stack"
    yield (
        f"A re-buy is {rules.offer(rule.price, rule.chips)}, between hands, with {stack}, in the"
        f" first {rule.minutes} minutes of play (breaks apart)."
    )
    if rule.later_price is not None:
        yield (
            f"After that it costs {rules.amount(rule.later_price)}. Re-buys close at"
            f" the final table, or after {rule.minutes} minutes if the field starts at one table."
        )
    limit = f"Up to {count_of(rule.max_per_player, 're-buy')} each" if rule.max_per_player else ""
    yield f"{limit or 'There is no limit to their number'}, but the director may bar a player."
    yield f"A broke player must declare a re-buy before {rule.declare.deadline}, or is out."


def _prizes(rules: TournamentRules) -> Iterator[str]:
    money, prizes = rules.amount, rules.prizes
    if prizes.guaranteed:
        places = [f"{ordinal(n)} {money(cents)}" for n, cents in enumerate(prizes.guaranteed, 1)]
        yield f"Guaranteed: {', '.join(places)}. These come out of the cause's share."
    for label, split, sold in (
        ("Entries", rules.money.entries, True),
        ("Sign-in chips", rules.money.sign_in, rules.sign_in),
        ("Re-buys", rules.money.rebuys, rules.rebuy),
    ):
        if sold:
            shares = [f"{format_percent(share)} to the {use}" for use, share in split if share]
            yield f"{label}: {', '.join(shares)}."
    for row in prizes.by_field:
        shares = [format_percent(share) for share in row.shares]
        yield f"Prizes from {max(2, row.from_players)} players: {', '.join(shares)}."
    if prizes.trophies:
        yield f"Trophies go to the first {count_of(prizes.trophies, 'place')}."
    yield "Of players out in one hand, the larger starting stack finishes higher; equal ones share."


def _play(rules: TournamentRules) -> Iterator[str]:
    play = rules.play
    if rules.game is Variant.DOUBLE_HOLDEM:
        yield (
            "Each player gets three cards. On your first turn after the flop, set one as the point:"
            " it plays with either of the other two, and the better hand counts."
        )
    cap = (
        f"A round has one bet and {count_of(play.max_raises, 'raise')}." if play.max_raises else ""
    )
    yield (
        "The least bet is the big blind, and a raise adds at least the last bet or raise."
        f" {cap or 'Raises are not capped.'}"
    )
    warning = f", with a warning at {play.warning_seconds}" if play.warning_seconds else ""
    if play.limit_seconds:
        yield f"You have {play.limit_seconds} seconds to act{warning}; then you check or fold."
    else:
        yield "There is no time limit."
    yield "A player who is absent, late or has quit is dealt in, blinded and folded."
    yield "New blinds apply from the next deal. After the last level they rise by about half."
    if any(level.colour_up for level in rules.clock.levels):
        yield "A colour-up races off the odd chips, and knocks nobody out."


def _tables(rules: TournamentRules) -> Iterator[str]:
    tables = rules.tables
    yield f"Up to {tables.max_players:,} players draw for seats, {tables.seats} to a table."
    yield first_button(rules) + " A dead button is used."
    if tables.balance is Balance.AT_ONCE:
        yield "Tables are balanced as soon as they differ by two."
    else:
        yield "Tables are balanced at breaks, and at once if one is down to a single player."
    if tables.mover is Mover.SAME_POSITION:
        yield "The mover holds the vacated position at a fullest table, and takes on its duties."
    else:
        yield "A random player of a fullest table takes the seat that meets the big blind soonest."
    yield "The highest table breaks as soon as its players fit the others, and they draw for seats."
    final = []
    if tables.final_redraw:
        final.append("redraw at one table")
    if tables.final_level_up:
        final.append("start one level higher")
    if final:
        yield f"The last {tables.seats} {' and '.join(final)}."
