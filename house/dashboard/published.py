"""Rival games that a game file cannot describe. These figures are others' work, not ours."""

PUBLISHED = (
    {
        "name": "Caribbean Stud",
        "house_edge": 0.05224,
        "element_of_risk": 0.02555,
        "fold_rate": 0.4777,
        "source": "Wizard of Odds",
    },
    {
        "name": "WPT All In Hold'em 3X",
        "house_edge": 0.0074,
        "element_of_risk": 0.00196,
        "fold_rate": 0.0814,
        "source": "Wizard of Odds",
    },
)
