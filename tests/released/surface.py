"""What the product offers to programs, as lines of text that a later release must still produce.

`python -m tests.released.surface > tests/released/COMMIT.json` records a release.
"""

import dataclasses
import dis
import inspect
import json
import pkgutil
import re
import sys
import tempfile
from contextlib import closing
from enum import Enum
from importlib import import_module
from pathlib import Path

import typer
from house.director.live import LiveEvent
from typer.testing import CliRunner

import house
from house.cli import build_app
from house.dashboard.app import create_app as create_dashboard
from house.dashboard.jobs import Jobs
from house.director.app import create_app as create_director
from house.tournament import rules_text

STORED = Path(__file__).parents[1] / "stored" / "v1"

# Named in the manual, or handed to a caller by something that is, though no package exports them.
REACHED = {
    "house.equities": "equity_against_unknown",
    "house.shuffle": "shuffled_deck",
    "house.kit": "KitPaths",
    "house.game.betting": "legal_moves",
    "house.game.model": "Dealer Decision Player Raises SideBet Wager",
    "house.game.paytable": "PayLine",
    "house.game.round": "Acted BoardDealt DealerShown HoleDealt Seat Settled",
    "house.game.settlement": "Reason Settlement WagerResult",
    "house.analysis.advice": "Option",
    "house.analysis.side_bets": "SideBetAnalysis",
    "house.analysis.tables": "Outcome",
}

COMMANDS = [
    "games",
    "games casino-holdem",
    "analyze casino-holdem",
    "analyze ultimate-texas-holdem",
    "advise --hole AhKh9c --board Th7h2h",
    "simulate casino-holdem --rounds 1000 --seed 1",
    "tune casino-holdem --table AA-Bonus --target 5%",
    "audit STORED/table.sqlite",
    "equity AhKh9c QsQd2c --board Th7h2s",
    "equity AhKh random --samples 1000 --seed 1",
    "match always-call always-raise --hands 20 --seed 1",
    "replay STORED/double-holdem.phhs",
    "tournament charity --players 6 --seed 1",
    "tournament charity --players 6 --seed 1 --runs 2 --threads 1",
    "verify",
]


def modules():
    roots = [house, import_module("pygame_table")]
    found = (pkgutil.walk_packages(root.__path__, f"{root.__name__}.") for root in roots)
    names = [module.name for walk in found for module in walk]
    return sorted(["house", *(name for name in names if "._core" not in name)])


def public_names():
    exports = {name: getattr(import_module(name), "__all__", ()) for name in modules()}
    exports |= {module: names.split() for module, names in REACHED.items()}
    return [f"{module}:{name}" for module, names in exports.items() for name in names]


def shape(name):
    """How one public name can be called, and what a class holds."""
    thing = pkgutil.resolve_name(name)
    if not inspect.isclass(thing):
        return list(_parameters("", thing))
    if issubclass(thing, Enum):
        lines = [f".{member.name} = {member.value!r}" for member in thing]
    else:
        lines = list(_parameters("", thing))
    members = set(getattr(thing, "model_fields", ())) | set(getattr(thing, "_fields", ()))
    if dataclasses.is_dataclass(thing):
        members |= {field.name for field in dataclasses.fields(thing)}
    for base in thing.__mro__:
        if base.__module__.startswith("house"):
            members |= vars(base).keys() - {"model_config"}
            if inspect.isfunction(init := vars(base).get("__init__")):
                members |= set(init.__code__.co_names) & _assigned(init)
    for member in sorted(name for name in members if name[0] != "_"):
        lines += [f".{member}", *_parameters(f".{member}", getattr(thing, member, None))]
    return lines


def _assigned(function):

    return {step.argval for step in dis.get_instructions(function) if step.opname == "STORE_ATTR"}


def _parameters(prefix, thing):
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return
    for place, parameter in enumerate(parameters):
        yield f"{prefix}({parameter.name})"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{prefix}({parameter.name}) at {place}"
        required = parameter.default is parameter.empty
        yield f"{prefix}({parameter.name}) is {'required' if required else 'optional'}"


def flags():
    return [
        f"{name} {flag}"
        for name, command in typer.main.get_command(build_app()).commands.items()
        for parameter in command.params
        for flag in (*parameter.opts, *parameter.secondary_opts)
    ]


def c_names():
    header = house.kit_paths().header.read_text()
    return sorted(set(re.findall(r"\b(?:dh|DH)_\w+", header)))


def keys(data, path=""):
    """Each value's path and type. Keys that are data, such as cards and choices, count too."""
    if isinstance(data, dict):
        return {line for key, item in data.items() for line in keys(item, f"{path}.{key}")}
    if isinstance(data, list):
        return {line for item in data for line in keys(item, f"{path}[]")} or {path}
    kind = {str: " text", bool: " truth", type(None): ""}.get(type(data), " number")
    return {path, path + kind}


def _listed(data):
    """Without `display`, which may change, and the values of each starting hand's choices."""
    return sorted(line for line in keys(data) if not re.search(r"\.(display|values\.)", line))


def command_keys(command):
    words = [word.replace("STORED", str(STORED)) for word in command.split()]
    return _listed(json.loads(CliRunner().invoke(build_app(), [*words, "--json"]).stdout))


def _routes(app):
    return [f"{verb} {rule.rule}" for rule in app.url_map.iter_rules() for verb in rule.methods]


def _answers(client, requests):
    for verb, route, body in requests:
        sent = {"data": body} if isinstance(body, str) else {"json": body}
        answer = client.open(route, method=verb, **sent)
        yield from (f"{route} {answer.status_code} {line}" for line in _listed(answer.json))


def dashboard():
    game = {"game": "casino-holdem"}
    requests = [
        ("GET", "/api/presets", None),
        ("GET", "/api/published", None),
        ("POST", "/api/solve?wait=200", game),
        *(("POST", f"/api/{route}", game) for route in ("price", "costs", "risk")),
        ("POST", "/api/price", {"game": {"format": 1, "playr": {}}}),
        ("POST", "/api/tune?wait=200", game | {"table": ["side_bets", 0, "pays"], "target": "5%"}),
        ("POST", "/api/advise", game | {"hole": "AhKh", "board": "Th7h2s"}),
        (
            "POST",
            "/api/import/game",
            (STORED.parents[1] / "data/games/casino-holdem.toml").read_text(),
        ),
        ("POST", "/api/import/paytable", "flush,4\npair,1\n"),
    ]
    with closing(Jobs()) as jobs:
        app = create_dashboard(jobs)
        return sorted([*_routes(app), *_answers(app.test_client(), requests)])


def director():
    players = {"players": [{"name": name} for name in ("Ann", "Bob", "Cy")]}
    requests = [
        ("POST", "/api/roster", "Name\nAnn Lee\nBob Stone\n"),
        ("POST", "/api/actions", {"request": "a", "action": "register", "fields": players}),
        ("POST", "/api/actions", {"request": "b", "action": "start"}),
        ("GET", "/api/room", None),
        ("GET", "/api/state", None),
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        LiveEvent(Path(folder, "night.sqlite"), rules_text("charity"), seed=1) as event,
    ):
        app = create_director(event)
        client = app.test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {event.key}"
        return sorted([*_routes(app), *_answers(client, requests)])


if __name__ == "__main__":
    record = {
        "modules": modules(),
        "names": {name: shape(name) for name in public_names()},
        "flags": flags(),
        "c_names": c_names(),
        "commands": {command: command_keys(command) for command in COMMANDS},
        "dashboard": dashboard(),
        "director": director(),
    }
    json.dump(record, sys.stdout, indent=0)
