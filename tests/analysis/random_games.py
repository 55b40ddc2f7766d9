from itertools import combinations_with_replacement

from house.cards import RANKS
from house.game import Game
from house.game.lines import LINES, HandLine
from house.game.ranking import FIVE_CARD, Hand
from house.game.strategy.conditions import Condition, all_conditions
from house.game.strategy.files import Strategy

PAYS = [0, 1, 1, 2, 3, "3:2", "6:5", 10, 250]


def random_table(rng):
    lines = rng.sample(LINES[26:], rng.randint(1, 5)) + rng.sample(LINES[:26], rng.randint(0, 3))
    return {line.key: rng.choice(PAYS) for line in lines}


def random_wager(rng):
    return {
        "if_unqualified": rng.choice(["win", "even-money", "push", "play"]),
        "pays": random_table(rng) if rng.random() < 0.8 else None,
        "pays_on_loss": {"straight_flush": 9, "four_of_a_kind": 2} if rng.random() < 0.3 else None,
    }


def random_game(rng, point, dealer, streets, cap):
    """`point` is None for two cards, and `streets` names those with a decision."""
    raises = {"if_unqualified": rng.choice(["push", "play"]), "only_one": rng.random() < 0.4}
    for street in streets.split():
        sizes = rng.sample([0.5, 1, 2, 3, 8], 1 if len(streets.split()) > 2 else rng.randint(1, 2))
        raises[street] = {"bet": sizes, "otherwise": rng.choice(["check", "fold"])}
    return Game.from_dict(
        {
            "format": 1,
            "player": {"cards": 3 if point else 2, "sets_point": point},
            "dealer": {"hand": dealer, "qualifies": "pair"},
            "ante": random_wager(rng),
            "blind": random_wager(rng) if rng.random() < 0.5 else None,
            "raises": raises,
            "max_payout": rng.choice([2, 3.5, 7]) if cap else None,
        }
    )


def random_range(rng, deck, suits=("",)):
    pairs = list(combinations_with_replacement(sorted(deck.ranks, reverse=True), 2))
    return " ".join(
        RANKS[high] + RANKS[low] + (rng.choice(suits) if high != low else "")
        for high, low in rng.sample(pairs, max(2, len(pairs) // 3))
    )


def with_calls(rng, game, deck, by_size):
    """The game with a dealer who calls on hole cards and may win ties, and a table on the raise."""
    dealer = {"hand": game.dealer.hand, "wins_ties": rng.random() < 0.5}
    raises = dict(game.raises) | {"pays": random_table(rng)}
    dealer["calls"] = random_range(rng, deck)
    if by_size:
        (street,) = game.raises.decisions
        raises[str(street)] = {"bet": [1, 2, 3], "otherwise": "fold"}
        dealer["calls"] = {size: random_range(rng, deck) for size in (1, 2, 3)}
    return Game.from_dict(dict(game) | {"format": 2, "dealer": dealer, "raises": raises})


def line_in_reach(rng, deck, cards):
    """A line, with some of its ranks, that about half of the deck's hands of that size reach."""
    hands = [FIVE_CARD.best(rng.sample(deck.cards, cards)) for _ in range(7)]
    category, ranks = sorted(hands, key=FIVE_CARD.strength)[4]
    hand = Hand(category, ranks[: rng.randint(1, 3)])
    return str(HandLine.of_hand(hand)) if FIVE_CARD.has(hand) else line_in_reach(rng, deck, cards)


def with_new_wagers(rng, game, deck):
    """The game with a needed hand on every street, and the other wagers of format 3."""

    def table():
        return {line_in_reach(rng, deck, 7): rng.choice(PAYS[1:]) for _ in range(2)}

    raises = {"if_unqualified": rng.choice(["win", "push"])}
    for street, decision in game.raises.decisions.items():
        can_ride = len(decision.bet) == 1 and decision.otherwise == "check"
        raises[str(street)] = {
            "bet": decision.bet,
            "needs": {max(decision.bet): line_in_reach(rng, deck, 2 + street.board_size)},
            "otherwise": "take-back" if can_ride and rng.random() < 0.5 else decision.otherwise,
        }
    ante = {"if_unqualified": "win", "pays": table(), "bonus": table()}
    if any(decision.otherwise == "fold" for decision in game.raises.decisions.values()):
        ante["fold_loses"] = "1/2"
    player = {"cards": game.player.cards, "sets_point": game.player.sets_point, "wins_ties": True}
    dealer = {"hand": game.dealer.hand, "qualifies": line_in_reach(rng, deck, 7)}
    changed = {"format": 3, "player": player, "dealer": dealer, "ante": ante, "raises": raises}
    return Game.from_dict(dict(game) | changed)


def showing(game):
    dealer = {key: value for key, value in game.dealer if value is not None} | {"shows": 1}
    return Game.from_dict(dict(game) | {"format": 3, "dealer": dealer})


def random_strategy(rng, game, deck, parts):
    """`parts` names what it fixes: "point" and streets. Every form of condition is as likely."""

    def clause(street):
        forms = {None: [Condition.parse(f"hole {random_range(rng, deck, ('s', 'o', ''))}")]}
        for one in all_conditions():
            in_reach = one.form.slot != "outs" or one.value < 4
            if in_reach and not one.unaskable(game, street):
                forms.setdefault(one.form, []).append(one)
        chosen = [
            rng.choice(rng.choice(list(forms.values()))) for _ in range(rng.choice([1, 1, 2]))
        ]
        return [~one if rng.random() < 0.3 else one for one in chosen]

    data = {"format": 1}
    if "point" in parts:
        data["point"] = {"prefer": [clause(game.point_street) for _ in range(6)]}
    for street, decision in game.raises.decisions.items():
        if str(street) in parts.split():
            sizes = [*decision.bet, 0]
            rules = [{"when": clause(street), "bet": sizes[n % len(sizes)]} for n in range(5)]
            data[str(street)] = {"rules": rules}
    return Strategy.from_dict(data)
