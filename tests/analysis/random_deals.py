"""Random games of any deal, each with a deck that is small enough to list."""

from math import comb, perm, prod

from house.cards import Deck
from house.errors import InputError
from house.game import Game
from house.game.deal import HandRule

HANDS = ["queen high", "ace-king high", "pair", "pair of queens", "straight", "flush"]
HANDS += ["two pair", "three of a kind", "straight flush"]
RANGES = ["22+", "A2+", "QQ+, KJ+", "AK, K2+, Q2+"]


def random_game(rng, **fixed):
    """`fixed` replaces keys of the game file."""
    while True:
        try:
            return Game.from_dict(_rules(rng, fixed))
        except InputError:
            continue


def small_game(rng, *, seen=0, most_deals=4_000, shows=1):
    """A game and the largest of some random decks that gives it no more than so many deals."""
    while True:
        game = random_game(rng)
        if game.dealer.shows > shows:
            continue
        shapes = [(ranks, suits) for ranks in range(2, 7) for suits in (2, 3, 4)]
        fitting = [(r, s) for r, s in shapes if 0 < _deals(game, r * s, seen) <= most_deals]
        if fitting:
            ranks, suits = max(rng.choices(fitting, k=3), key=prod)
            pool = rng.choice([[12, 11, 10, 9, 8, 0], [12, 0, 1, 2, 3, 11]])[: ranks + 1]
            return game, Deck(tuple(sorted(rng.sample(pool, ranks))), suits)


def small_holdem(rng):
    """A game that both solvers take, and a deck."""
    holdem = {"board": {"flop": 3, "turn": 1, "river": 1}, "ranking": "five-card"}
    while not (game := random_game(rng, **holdem)).deal.is_holdem:
        continue
    ranks, suits = rng.choice([(4, 4), (5, 3), (7, 2)])
    return game, Deck((0, *range(14 - ranks, 13)), suits)


def _deals(game, cards, seen):
    board, dealer, seen = game.board, game.dealer, seen + game.dealer.shows
    if cards <= game.player.cards + board.size + dealer.cards:
        return 0
    ways = perm(6, seen) * (6 if dealer.rule is HandRule.V else 1) // 2**seen
    for group in (game.player.cards, board.flop, board.turn, board.river, dealer.cards):
        ways, cards = ways * comb(cards, group), cards - group
    return ways


def _table(rng):
    pays = rng.choices([1, 2, 3, "3:2", 10, "push"], k=3)
    return dict(zip(rng.sample(HANDS, 3), pays, strict=True))


def _decision(rng):
    sizes = sorted(rng.sample([1, 2, 3], rng.choice([1, 1, 2])))
    decision = {"bet": sizes, "otherwise": rng.choice(["fold", "fold", "check", "take-back"])}
    if rng.random() < 0.4:
        decision["needs"] = {str(sizes[-1]): rng.choice(HANDS)}
    return decision


def _dealer(rng, sizes):
    hand = rng.choice(["any", "any", "two-cards", "best-two", "first-point", "high-point"])
    dealer = {"hand": hand, "shows": int(rng.random() < 0.3), "wins_ties": rng.random() < 0.2}
    if hand == "any":
        dealer["cards"] = rng.randint(2, 6)
    by_size = {str(size): rng.choice(RANGES) for size in sizes}
    if rng.random() < 0.3:
        return dealer | {"calls": rng.choice([by_size, rng.choice(RANGES)])}
    return dealer | {"qualifies": rng.choice(["always", *HANDS])}


def _rules(rng, fixed):
    cards = {street: rng.choice([0, 0, 1, 1, 2, 3]) for street in ("flop", "turn", "river")}
    board = fixed.get("board", {street: count for street, count in cards.items() if count})
    raises = {street: _decision(rng) for street in ["deal", *board] if rng.random() < 0.7}
    sizes = sorted({size for decision in raises.values() for size in decision["bet"]})
    v = {"cards": 3, "sets_point": rng.choice(["preflop", "flop", "river"])}
    rules = {
        "format": 3,
        "name": "Random",
        "board": board,
        "ranking": rng.choice(["three-card", "four-card", "five-card"]),
        "player": rng.choice([v, {"cards": rng.randint(2, 5), "hand": "any"}]),
        "ante": {"fold_loses": rng.choice([1, "1/2"]), "pays": _table(rng), "bonus": _table(rng)},
    }
    if raises:
        rules["raises"] = raises | {"pays": _table(rng), "only_one": rng.random() < 0.2}
    if rng.random() < 0.75:
        rules["dealer"] = _dealer(rng, sizes)
        rules["ante"]["if_unqualified"] = rng.choice(["push", "win", "play"])
        if raises:
            rules["raises"]["if_unqualified"] = rng.choice(["push", "win", "play"])
    return rules | fixed
