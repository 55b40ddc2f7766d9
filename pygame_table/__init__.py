"""The table: scenes, sprites, animation and input. It holds no rules."""

import os

# pygame and SDL read these as they load.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")  # the click that gives focus counts too
# A kiosk ignores SDL's quit event, so SDL must not turn the system's order to stop into one.
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
