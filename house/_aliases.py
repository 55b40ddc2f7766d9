"""The one table of what has moved since a release, and the import hook that serves it."""

import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType

# A module or package, by its old path.
MOVED = {
    "house.analysis.cache": "house.storage.cache",
    "house.analysis.grid": "house.design.grid",
    "house.analysis.pay_costs": "house.design.pay_costs",
    "house.analysis.report": "house.report",
    "house.analysis.report.floor": "house.report.procedures",
    "house.analysis.round_pays": "house.design.pay_search",
    "house.analysis.strategy": "house.analysis.best_play",
    "house.analysis.sweep": "house.design.sweeps",
    "house.analysis.tuning": "house.design.tuning",
    "house.batch": "house.evaluator.batch",
    "house.cardroom.phh.quick_toml": "house.cardroom.phh.read",
    "house.combinatorics": "house.evaluator.combinatorics",
    "house.director.actions": "house.tournament.actions",
    "house.director.live": "house.tournament.live",
    "house.dashboard.published": "house.analysis.rivals",
    "house.files": "house.text.reading",
    "house.game.importing": "house.design.importing",
    "house.journal": "house.storage.journal",
    "house.kit": "house.evaluator.c_kit",
    "house.spreadsheet": "house.text.sheets",
    "house.tomlfiles": "house.text.toml",
    "house.verification": "house.evaluator.verification",
    "pygame_table.cardroom.saved": "house.cardroom.saved",
    "pygame_table.kit": "pygame_table.ui",
    "pygame_table.kit.jobs": "house.jobs",
}

# By a module's present path: what it used to hold, as "name" or, if elsewhere now, "module:name".
RENAMED = {
    "house.analysis.exact": {
        "Solved": "house.analysis.solutions:Solved",
        "plain": "house.analysis.solutions:plain",
        "read_solution": "house.analysis.solutions:read_solution",
    },
    "house.cardroom.actions": {"Move": "ActionKind"},
    "house.cardroom.computer": {"Style": "PlayStyle"},
    "house.cardroom.events": {
        "Acted": "PlayerActed",
        "BoardDealt": "StreetDealt",
        "HoleDealt": "HoleCardsDealt",
    },
    "house.cardroom.reads": {"Spot": "Occasion"},
    "house.cardroom.rules": {"Game": "Variant", "Street": "RoomStreet"},
    "house.cardroom.saved": {"History": "HistoryFile"},
    "house.cli._common": {"whole_number": "read_count"},
    "house.cli.match": {"Limits": "BettingChoice"},
    "house.dashboard.api": {
        "CHORE_PATIENCE": "house.dashboard.workshop:CHORE_PATIENCE",
        "MAX_CHORES": "house.dashboard.workshop:MAX_CHORES",
        "MAX_WAIT": "house.dashboard.workshop:MAX_WAIT",
    },
    "house.design.sweeps": {
        "FORMAT": "house.design.sweep_file:FORMAT",
        "MAX_FILE_BYTES": "house.design.sweep_file:MAX_FILE_BYTES",
    },
    "house.floor.audit": {"Mismatch": "WrongRound"},
    "house.game.editing": {"TableKey": "house.game.paytable:TableKey"},
    "house.game.model": {
        "MAX_BETTING_SEQUENCES": "house.game.wagers:MAX_BETTING_SEQUENCES",
        "MAX_DESCRIPTION": "house.game.keys:MAX_DESCRIPTION",
        "MAX_NAME": "house.game.keys:MAX_NAME",
        "Player": "PlayerRules",
    },
    "house.game.round": {"Seat": "PlayerSeat"},
    "house.jobs": {"Progress": "house.analysis.work:Progress"},
    "house.report.blocks": {
        "Report": "Document",
        "Section": "Chapter",
        "Table": "TextTable",
        "Wager": "house.report.return_tables:WagerTable",
    },
    "house.report.contents": {
        "CONFIDENCES": "house.report.volatility:CONFIDENCES",
        "ROUNDS": "house.report.volatility:ROUNDS",
    },
    "house.text.reading": {"write_atomic": "house.storage.atomic:write_atomic"},
    "house.tournament.actions": {
        "Action": "DirectorAction",
        "Balance": "BalanceTables",
        "Move": "MovePlayer",
        "Rebuy": "SellRebuy",
        "Start": "StartPlay",
    },
    "house.tournament.clock": {"Level": "ClockLevel"},
    "house.tournament.event": {"Deal": "DealtHand", "Outcome": "HandOutcome"},
    "house.tournament.rules": {"Entry": "BuyIn", "Play": "PlayRules", "Rules": "TournamentRules"},
    "house.tournament.seating": {"Move": "SeatChange", "Table": "TournamentTable"},
    "house.tournament.standings": {"Entrant": "Competitor"},
    "house.web": {"create_app": "guarded_app"},
    "pygame_table.cardroom.dealer": {"Dealer": "Croupier"},
    "pygame_table.cardroom.layout": {"board_poses": "room_board_poses"},
    "pygame_table.cardroom.printing": {
        "Printing": "RoomPrinting",
        "felt_picture": "room_felt_picture",
    },
    "pygame_table.cardroom.seats": {"Player": "Occupant", "Seat": "SeatSprite"},
    "pygame_table.cardroom.setup": {"Choice": "Setting"},
    "pygame_table.cardroom.tournament_start": {
        "RuleSheet": "house.tournament.rule_files:RuleSheet",
        "Start": "house.tournament.saved:Start",
    },
    "pygame_table.cardroom.view": {"TableView": "RoomView"},
    "pygame_table.cardroom.words": {"a_hand": "hand_in_words", "verdict": "pot_verdict"},
    "pygame_table.housegame.advice": {"Advice": "Hint"},
    "pygame_table.housegame.betting": {"Betting": "BettingControls"},
    "pygame_table.housegame.printing": {
        "PrintedRow": "pygame_table.housegame.blocks:PrintedRow",
        "paytable_blocks": "pygame_table.housegame.blocks:paytable_blocks",
        "paytables_picture": "pygame_table.housegame.blocks:paytables_picture",
    },
    "pygame_table.housegame.words": {
        "dealer_of": "house.floor.situations:dealer_of",
        "result_message": "pygame_table.housegame.results:result_message",
    },
    "pygame_table.ui.felt": {"table": "table_sheet"},
    "pygame_table.ui.widgets": {"Row": "ListRow"},
}


def _present_path(path: str) -> str | None:
    old = max((old for old in MOVED if f"{path}.".startswith(f"{old}.")), key=len, default=None)
    return old and MOVED[old] + path.removeprefix(old)


class _MovedLoader(SourceFileLoader):
    """Leaves the module itself, not a copy, under its old path."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(self.path)


class _RenamedLoader(SourceFileLoader):
    """Runs a module, and then lets it answer to the names that it used to hold."""

    def exec_module(self, module: ModuleType) -> None:
        def former(name: str) -> object:
            if (now := RENAMED[self.name].get(name)) is None:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return pkgutil.resolve_name(now if ":" in now else f"{self.name}:{now}")

        super().exec_module(module)
        vars(module)["__getattr__"] = former


class Aliases:
    """A finder, for the front of `sys.meta_path`."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.startswith(("house.", "pygame_table.")) and (present := _present_path(name)):
            return ModuleSpec(name, _MovedLoader(name, present))
        for finder in sys.meta_path if name in RENAMED else ():
            if finder is not self and (spec := finder.find_spec(name, path, target)):
                spec.loader = _RenamedLoader(name, str(spec.origin))
                return spec
        return None
