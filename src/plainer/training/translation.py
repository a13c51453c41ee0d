"""Back-translation: a paraphrase of each sentence by way of another language (TST, section 4.4.1)."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer

from plainer.corpora.pairs import Pair
from plainer.errors import UsageError
from plainer.evaluation.normalise import detokenise
from plainer.training.encoder import pretrained
from plainer.training.processes import best_device

OPUS_MT = "Helsinki-NLP/opus-mt-{source}-{target}"
_LANGUAGES = {"en": "English", "de": "German", "fr": "French", "ro": "Romanian", "es": "Spanish"}
_BATCH = 32
_MAX_PIECES = 200


class Translator:
    """A name with {source} and {target} is one Marian model for each direction. Any other takes instructions."""

    def __init__(self, name: str, source: str, target: str) -> None:
        self._name = name.replace("{source}", source).replace("{target}", target)
        self._prompt = ""
        if self._name == name:
            if unknown := {source, target} - _LANGUAGES.keys():
                raise UsageError(f"{name} cannot be asked for {min(unknown)!r}: choose from {', '.join(_LANGUAGES)}")
            self._prompt = f"Translate {_LANGUAGES[source]} to {_LANGUAGES[target]}: "

    def check(self) -> None:
        """Fail now if the model cannot be found."""
        pretrained(AutoConfig, self._name, "translator")

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        model = pretrained(AutoModelForSeq2SeqLM, self._name, "translator")
        return pretrained(AutoTokenizer, self._name, "translator"), model.to(best_device()).eval()

    def __call__(self, texts: Sequence[str]) -> list[str]:
        """A text that is empty, or too long to translate whole, gives an empty one."""
        tokenizer, model = self._loaded
        pieces = [tokenizer(self._prompt + text).input_ids for text in texts]
        order = [i for i in sorted(range(len(texts)), key=lambda i: len(pieces[i])) if texts[i]]
        order = [i for i in order if len(pieces[i]) <= _MAX_PIECES]
        results = [""] * len(texts)
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            inputs = tokenizer.pad({"input_ids": [pieces[i] for i in batch]}, return_tensors="pt").to(model.device)
            with torch.inference_mode():
                outputs = model.generate(**inputs, do_sample=False, max_length=2 * len(pieces[batch[-1]]) + 10)
            for i, text in zip(batch, tokenizer.batch_decode(outputs, skip_special_tokens=True), strict=True):
                results[i] = text.strip()
        return results


class RoundTrip:
    def __init__(self, translator: str, language: str) -> None:
        self.name = f"{translator} {language}"
        self._there, self._back = Translator(translator, "en", language), Translator(translator, language, "en")

    def check(self) -> None:
        self._there.check()
        self._back.check()

    def __call__(self, pairs: Sequence[Pair]) -> list[Pair]:
        """The same sources, with paraphrased targets."""
        targets = self._back(self._there([detokenise(pair.target) for pair in pairs]))
        return [Pair(pair.source, target) for pair, target in zip(pairs, targets, strict=True) if target]
