"""The games that Double Hold'em is sold against. Their figures are computed like any other's."""

RIVAL_PRESETS = (
    "wpt-all-in-3x",
    "wpt-all-in-10x",
    "caribbean-stud",
    "three-card-poker",
    "mississippi-stud",
)
