"""The designer's dashboard: one page, and the JSON API behind it."""
