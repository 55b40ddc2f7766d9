"""Driving other programs: those that pip cannot install, and Ctrl-C."""

import os
import shutil
import signal
import subprocess
import sys

import pytest


def require(*names):
    """The path of the first that is installed. Without any, a test is skipped, or in CI fails."""
    for path in filter(None, map(shutil.which, names)):
        return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")


# Popen's arguments for a program that is to hear Ctrl-C. On Windows that reaches all the programs
# of a console. Elsewhere a shell's background jobs ignore it, and their children inherit that.
if sys.platform == "win32":
    HEARS_CTRL_C = {"creationflags": subprocess.CREATE_NO_WINDOW}
else:
    HEARS_CTRL_C = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}

_CTRL_C_AT_ITS_CONSOLE = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1]))
windows.SetConsoleCtrlHandler(None, True)
assert windows.GenerateConsoleCtrlEvent(0, 0)
"""


def press_ctrl_c(process):
    if sys.platform == "win32":
        subprocess.run([sys.executable, "-c", _CTRL_C_AT_ITS_CONSOLE, str(process.pid)], check=True)
    else:
        process.send_signal(signal.SIGINT)
