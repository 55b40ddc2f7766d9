"""Reading, writing and editing game files, and the schema of their keys."""
