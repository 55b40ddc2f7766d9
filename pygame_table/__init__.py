"""The demo table: scenes, sprites, animation and input. It holds no rules."""
