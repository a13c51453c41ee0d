"""Running independent training stages side by side."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection, wait
from typing import cast

import torch

from plainer.errors import ModelError, PlainerError
from plainer.parallel import usable_cores
from plainer.progress import Report

# Stop glibc from handing large tensors back to the system after every step. It reads these at start-up.
_ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": "4000000000", "MALLOC_TRIM_THRESHOLD_": "8000000000"}


def run_side_by_side(stages: Sequence[Callable[[Report], None]], report: Report) -> None:
    """One process a stage, sharing the cores: small networks use two cores far better apart than together."""
    context = multiprocessing.get_context("spawn")
    threads = max(1, usable_cores() // len(stages))
    for name, value in _ALLOCATOR.items():
        os.environ.setdefault(name, value)
    running = {}
    try:
        for stage in stages:
            receiver, sender = context.Pipe(duplex=False)
            running[receiver] = context.Process(target=_work, args=(stage, threads, sender))
            running[receiver].start()
            sender.close()
        while running:
            for receiver in cast(list[Connection], wait(list(running))):
                try:
                    message = receiver.recv()
                except EOFError:
                    process = running.pop(receiver)
                    process.join()
                    if process.exitcode:
                        raise ModelError(
                            f"a training process ended with status {process.exitcode}: run again to resume"
                        ) from None
                    continue
                if isinstance(message, str):
                    raise ModelError(message)
                report(message)
    finally:
        for process in running.values():
            process.kill()
            process.join()


def _work(stage: Callable[[Report], None], threads: int, sender: Connection) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    torch.set_num_threads(threads)
    try:
        stage(sender.send)
    except PlainerError as error:
        sender.send(str(error))
    except KeyboardInterrupt:
        pass  # the parent was interrupted too, and reports it


def _end_with_parent() -> None:
    """An orphan would go on writing checkpoints under the run that resumes."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
