"""A process's peak memory on Linux. `ru_maxrss` will not do: a child's starts at its parent's."""

import re


def peak_megabytes(status):
    """From the text of /proc/PID/status."""
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024 / 1e6
