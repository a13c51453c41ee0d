"""Starting a private Ray, or joining a cluster. Ray reads its environment when imported, so it is imported late."""

import logging
import os
import secrets
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from plainer.errors import UsageError

_NO_REPORTS = {"RAY_USAGE_STATS_ENABLED": "0"}
_LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}  # despite its name, on every system
_CONNECT_SECONDS = 10
_STORE_BYTES = 500_000_000  # only the pieces' places pass through it

NO_TPU = {"TPU": 0}
"""A node that looks for TPUs and finds one asks Google's metadata server about it."""


@contextmanager
def offline_ray() -> Iterator[None]:
    """Nodes that start in this block listen on loopback, and contact no other host.

    Even with the dashboard and usage statistics off, Ray starts the dashboard's process, whose `UsageStatsHead` asks
    the metadata addresses of three clouds where it is running. No setting stops that, so the process is not started.
    """
    with (
        patch.dict(os.environ, _NO_REPORTS | _LOOPBACK_ONLY),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        patch("ray._private.node.Node.start_api_server"),
    ):
        yield


@contextmanager
def local_ray(workers: int) -> Iterator[None]:
    """With a token for this run only, because other users of the machine can reach loopback too."""
    with (
        patch.dict(os.environ, RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex(32)),
        offline_ray(),
        _session(
            "local", num_cpus=workers, resources=NO_TPU, include_dashboard=False, object_store_memory=_STORE_BYTES
        ),
    ):
        yield


@contextmanager
def joined_ray(address: str) -> Iterator[None]:
    if address != "auto":
        _check_listening(address)
    with patch.dict(os.environ, _NO_REPORTS), _session(address):
        yield


@contextmanager
def _session(address: str, **options: Any) -> Iterator[None]:
    import ray

    with redirect_stdout(sys.stderr), ExitStack() as stack:  # Ray prints its notices of dead workers
        stack.callback(ray.shutdown)
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **options)
        except Exception as error:  # Ray's failures to start have no base class of their own
            what = "start Ray" if address == "local" else f"join the Ray cluster at {address}"
            raise UsageError(f"cannot {what}: {error}") from None
        yield


def _check_listening(address: str) -> None:
    """Ray itself would go on trying for minutes."""
    try:
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port:
        raise UsageError(f"--address takes the head node's HOST:PORT, or auto, not {address!r}")
    try:
        socket.create_connection((host, port), _CONNECT_SECONDS).close()
    except OSError as error:
        raise UsageError(f"no Ray cluster answers at {address}: {error.strerror or error}") from None
