"""Running workers as a Ray Data actor pool."""

import logging
import math
import pickle
from collections.abc import Generator, Mapping, Sequence
from typing import Any

from plainer.errors import PlainerError, UsageError
from plainer.parallel import usable_cores
from plainer.scale.cluster import joined_ray, local_ray
from plainer.scale.worker import Task, Worker


class _Actor:
    """Each row is a bundle of tasks. An error comes back as a value, to reach the user without Ray's traceback."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def __call__(self, row: Mapping[str, Any]) -> dict[str, Any]:
        try:
            self._worker.do(pickle.loads(row["tasks"]))
        except (PlainerError, OSError) as error:
            return {"index": row["index"], "error": str(error)}
        return {"index": row["index"], "error": ""}


def on_ray(
    worker: Worker, bundles: Sequence[Sequence[Task]], *, address: str | None = None, workers: int | None = None
) -> Generator[int, None, None]:
    """Yields the index of each bundle as it is finished."""
    with local_ray(min(workers or usable_cores(), len(bundles))) if address is None else joined_ray(address):
        import ray.data

        _configure(ray.data.DataContext.get_current())
        size, gpus = _pool(ray.cluster_resources(), workers, worker.settings.device)
        size = min(size, len(bundles))
        rows = [{"index": index, "tasks": pickle.dumps(bundle)} for index, bundle in enumerate(bundles)]
        # The pool may shrink, so that a lost node's actors can restart where others have finished.
        pool = ray.data.ActorPoolStrategy(min_size=1, initial_size=size, max_size=size, max_tasks_in_flight_per_actor=2)
        dataset = ray.data.from_items(rows, override_num_blocks=len(rows)).map(
            _Actor, fn_constructor_args=[worker], compute=pool, num_cpus=1, num_gpus=gpus
        )
        try:
            for row in dataset.iter_rows():
                if row["error"]:
                    raise PlainerError(row["error"])
                yield row["index"]
        except ray.exceptions.RayError as error:
            cause = str(error).strip().splitlines()[-1]
            raise PlainerError(f"Ray stopped the run, which the same command resumes: {cause}") from None


def _configure(context: Any) -> None:
    context.enable_progress_bars = context.print_on_execution_start = False
    context.execution_no_progress_timeout_s = -1  # one long document may take hours
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)


def _pool(resources: Mapping[str, float], workers: int | None, device: str) -> tuple[int, float]:
    """The number of actors, and the share of a GPU for each."""
    if device != "cuda":
        return workers or max(int(resources.get("CPU", 0)), 1), 0
    if not (gpus := int(resources.get("GPU", 0))):
        raise UsageError("Ray finds no GPU for --device cuda")
    return workers or gpus, 1 / math.ceil((workers or gpus) / gpus)
