"""The games that Double Hold'em was pitched against."""

RIVAL_PRESETS = ("wpt-all-in-3x", "wpt-all-in-10x")
"""Those that a game file can describe, so that their figures are computed like any other's."""

PUBLISHED = (
    {
        "name": "Caribbean Stud",
        "house_edge": 0.05224,
        "element_of_risk": 0.02555,
        "fold_rate": 0.4777,
        "source": "Wizard of Odds",
    },
)
"""Those that it cannot. These figures are others' work, not ours."""
