"""The network as two ONNX files, each of which takes one step. States are [hypotheses, layers, hidden]."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from plainer.engines.nts.engine import DECODER, ENCODER, WORDS
from plainer.engines.nts.vocabulary import START, Words
from plainer.text.tokens import Tokens
from plainer.training.export import Arrays, export
from plainer.training.nts.network import Seq2Seq

_PER_HYPOTHESIS = {name: {0: "hypotheses"} for name in ("words", "hidden", "cell", "feed")}


class EncoderStep(nn.Module):
    def __init__(self, network: Seq2Seq) -> None:
        super().__init__()
        lstm = network.encoder
        self.embedding = network.source_embedding
        self.cells = nn.ModuleList(nn.LSTMCell(layer[0].shape[1], lstm.hidden_size) for layer in lstm.all_weights)
        for index, cell in enumerate(self.cells):
            cell.load_state_dict({name: getattr(lstm, f"{name}_l{index}") for name in cell.state_dict()})

    def forward(self, word: Tensor, hidden: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
        layers: list[tuple[Tensor, Tensor]] = []
        for layer, *state in zip(self.cells, hidden.unbind(1), cell.unbind(1), strict=True):
            layers.append(layer(layers[-1][0] if layers else self.embedding(word), tuple(state)))
        return _stacked(layers)


class DecoderStep(nn.Module):
    def __init__(self, network: Seq2Seq) -> None:
        super().__init__()
        self.network = network

    def forward(self, words: Tensor, memory: Tensor, hidden: Tensor, cell: Tensor, feed: Tensor) -> tuple[Tensor, ...]:
        layers = list(zip(hidden.unbind(1), cell.unbind(1), strict=True))
        feed, attention, layers = self.network.step(self.network.target_embedding(words), feed, layers, memory[None])
        logits, gate = self.network.predict(feed)
        return logits, attention, gate, *_stacked(layers), feed


def model_files(network: Seq2Seq, words: Words, checked: Sequence[Tokens], *, int8: bool) -> dict[str, bytes]:
    """Both files must agree with PyTorch on a step after each of the `checked` sentences."""
    network.eval()
    encoder_samples: list[Arrays] = []
    decoder_samples: list[Arrays] = []
    with torch.no_grad():
        for tokens in checked:
            indexes = [*words.indexes(tokens), START]  # the exporter needs sizes above 1
            memory, layers = network.encode(torch.tensor([indexes]), torch.tensor([len(indexes)]))
            hidden, cell = (state.numpy() for state in _stacked(layers))
            encoder_samples.append({"word": torch.tensor(indexes[:1]).numpy(), "hidden": hidden, "cell": cell})
            states = {"hidden": hidden, "cell": cell, "feed": hidden[:, -1]}
            decoder_samples.append(
                {"words": torch.tensor([START, *indexes[-2:]]).numpy(), "memory": memory[0].numpy()}
                | {name: state.repeat(3, axis=0) for name, state in states.items()}
            )
    varying = {"memory": {0: "source"}, **_PER_HYPOTHESIS}
    return {
        ENCODER: export(EncoderStep(network), encoder_samples, {}, "encoder", int8=int8)[0],
        DECODER: export(DecoderStep(network), decoder_samples, varying, "decoder", int8=int8)[0],
        WORDS: "".join(f"{word}\n" for word in words.words).encode(errors="replace"),
    }


def _stacked(layers: Sequence[tuple[Tensor, Tensor]]) -> tuple[Tensor, Tensor]:
    return torch.stack([hidden for hidden, _ in layers], 1), torch.stack([cell for _, cell in layers], 1)
