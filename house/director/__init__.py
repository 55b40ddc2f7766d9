"""The page that runs a live tournament. See docs/director.md."""
