"""What is kept on disk: the journal, atomic writes and the cache."""
