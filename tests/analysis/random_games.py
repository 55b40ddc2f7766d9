from house.game import Game
from house.game.lines import LINES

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
