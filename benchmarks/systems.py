"""The systems of the speed table. Each is loaded and timed in a process of its own, which prints its figures.

Outputs are forced to the source's length where weights are untrained or were trained for another task.
"""

import json
import resource
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

from plainer.model.folder import DEFAULT_MODEL, ModelFolder
from plainer.parallel import ordered_map, usable_cores

Run = Callable[[Sequence[str]], object]
FIRST = "We will commence the work prior to June."
TST_TAGS, TST_BATCH, GENERATED_BATCH = 5000, 32, 8


def batches(sentences: Sequence[str], size: int) -> list[list[str]]:
    """Of like length, so that little time goes on padding."""
    ordered = sorted(sentences, key=len)
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def default_model(level: str, device: str, model: str = "") -> Run:
    from plainer import Simplifier

    simplifier = Simplifier(model=model or DEFAULT_MODEL, level=level, device=device)
    return lambda sentences: list(simplifier.simplify_many(sentences))


def tst(iterations: str, device: str) -> Run:
    import torch
    from transformers import AutoModel, AutoTokenizer

    from plainer.training.tst.network import TstNetwork

    tokenizer = AutoTokenizer.from_pretrained("FacebookAI/roberta-base")
    network = TstNetwork(AutoModel.from_pretrained("FacebookAI/roberta-base"), TST_TAGS).to(device).eval()

    @torch.inference_mode()
    def run(sentences: Sequence[str]) -> None:
        for batch in batches(sentences, TST_BATCH) * int(iterations):
            inputs = tokenizer(batch, padding=True, return_tensors="pt").to(device)
            words = inputs.attention_mask.flatten().nonzero()[:, 0]
            tags, _ = network(inputs.input_ids, words, inputs.attention_mask)
            tags.softmax(1).argmax(1).tolist()

    return run


def write_nts(path: Path) -> None:
    """A model of the paper's size, with untrained weights."""
    from plainer.engines.nts.vocabulary import END, Words
    from plainer.training.nts.export import model_files
    from plainer.training.nts.network import Seq2Seq
    from plainer.training.nts.recipe import Model

    model = Model()
    words = Words.build([tuple(f"w{number}" for number in range(model.vocabulary_size))], model.vocabulary_size)
    network = Seq2Seq(model, len(words))
    network.output.bias.data[END] = -20
    folder = ModelFolder.create(path, "nts", model_files(network, words, [("w1", "w2", "w3")], int8=False))
    replace(folder, settings=model.model_dump(include={"layers", "hidden", "beam", "max_tokens"})).save()


def nts(path: str, device: str) -> Run:
    from plainer.engines.nts.engine import NtsEngine
    from plainer.text.words import split_words

    class Forced(NtsEngine):
        def longest_output(self, source: Sequence[str]) -> int:
            return len(source)

    engine = Forced(ModelFolder.open(path), device)
    return lambda lines: list(ordered_map(lambda line: engine.output((*split_words(line),), 1), lines, usable_cores()))


def generator(name: str, beams: str, device: str) -> Run:
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForSeq2SeqLM.from_pretrained(name).to(device)

    def run(sentences: Sequence[str]) -> None:
        for batch in batches(sentences, GENERATED_BATCH):
            inputs = tokenizer(batch, padding=True, return_tensors="pt").to(device)
            length = round(inputs.attention_mask.sum().item() / len(batch))
            model.generate(**inputs, num_beams=int(beams), min_new_tokens=length, max_new_tokens=length, min_length=0)

    return run


def seconds(run: Run, sentences: Sequence[str]) -> float:
    began = time.perf_counter()
    run(sentences)
    return time.perf_counter() - began


def measure(request: dict[str, Any]) -> dict[str, float]:
    """No sentence is given twice, so no cache helps."""
    run = {"plainer": default_model, "tst": tst, "nts": nts, "generator": generator}[request["system"]]
    loaded = run(*request["arguments"])
    loaded([FIRST])
    start_up = time.time() - request["began"]
    latency = median(seconds(loaded, [sentence]) for sentence in request["singles"])
    rate = len(request["sentences"]) / seconds(loaded, request["sentences"])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return {"rate": rate, "latency": latency, "start_up": start_up, "megabytes": peak}


if __name__ == "__main__":
    if sys.argv[1:]:
        write_nts(Path(sys.argv[1]))
    else:
        print(json.dumps(measure(json.load(sys.stdin))))
