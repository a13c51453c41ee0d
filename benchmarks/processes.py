"""Timing a whole process, and its peak memory. Needs Linux or macOS."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

PLAINER = (sys.executable, "-m", "plainer")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(*command: object, runs: int = 1) -> Cost:
    """The run of median length."""
    costs = []
    for _ in range(runs):
        began = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        costs.append(Cost(time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)))
    return sorted(costs)[runs // 2]
