"""Multi-table tournaments: rules, the director and rehearsals. See docs/tournaments.md."""

from house.tournament.desk import RuleError
from house.tournament.director import Director, Phase
from house.tournament.event import Event
from house.tournament.live import LiveEvent
from house.tournament.notices import News, Notice
from house.tournament.rule_files import PRESETS, load_rules, parse_rules, rules_text
from house.tournament.rules import TournamentRules
from house.tournament.saved import SavedSeat, Start
from house.tournament.seated import Question, RebuyOffer, SeatedEvent, Update
from house.tournament.seating import Seat

__all__ = [
    "PRESETS",
    "Director",
    "Event",
    "LiveEvent",
    "News",
    "Notice",
    "Phase",
    "Question",
    "RebuyOffer",
    "RuleError",
    "SavedSeat",
    "Seat",
    "SeatedEvent",
    "Start",
    "TournamentRules",
    "Update",
    "load_rules",
    "parse_rules",
    "rules_text",
]
