"""What a process and its children use, as Linux tells it."""

import os
from pathlib import Path


def family(pid):
    lists = (path.read_text().split() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(each for children in lists for child in children for each in family(int(child)))]


def processor_seconds(pid):
    stats = (Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in family(pid))
    return sum(int(ticks) for stat in stats for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")


def megabytes(pid, peak=False):
    """Resident. Pages that two of them share count twice, and their peaks count as if they came together."""
    lines = (line for each in family(pid) for line in Path(f"/proc/{each}/status").read_text().splitlines())
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM" if peak else "VmRSS")) * 1024 / 1e6
