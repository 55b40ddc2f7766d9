"""Numbers and rules as tables and sentences, once for every screen."""
