"""Trains the guard's network with torch, and gives its weights in the form that the product reads."""

from collections.abc import Sequence

import numpy as np
import torch

from assistant.correction.guard.fitted_model import Weights, feature_matrix
from models.guard.labels import LabelledWord

# Several small networks are fitted from different starts, and stored side by side as one that averages their scores.
NETWORKS = 4
HIDDEN_UNITS = 24
STEPS = 1500
BATCH_WORDS = 512
LEARNING_RATE = 0.01
# On the sum of the squared weights. Chosen by the loss on the sentences that are held out.
L2_PENALTY = 0.0006
# A feature that hardly varies is not scaled up by more than this allows.
LEAST_STANDARD_DEVIATION = 0.3
STORED_DECIMALS = 4


class WordTensors:
    """Labelled words as tensors, by word and then by reading. Words with fewer readings than others are padded."""

    def __init__(self, words: Sequence[LabelledWord], feature_names: Sequence[str]) -> None:
        most_readings = max(len(word.readings) for word in words)
        self.word_count = len(words)
        self.features = torch.zeros(len(words), most_readings, len(feature_names))
        # False for the padding.
        self.exists = torch.zeros(len(words), most_readings, dtype=torch.bool)
        self.is_right = torch.zeros(len(words), most_readings, dtype=torch.bool)
        self.weights = torch.tensor([word.weight for word in words])
        for index, word in enumerate(words):
            count = len(word.readings)
            self.features[index, :count] = torch.from_numpy(feature_matrix(word.readings, feature_names))
            self.exists[index, :count] = True
            self.is_right[index, :count] = torch.tensor(word.is_right)

    def loss(self, network: torch.nn.Module, indexes: torch.Tensor) -> torch.Tensor:
        """The mean negative log probability of the right readings, over the words at `indexes`."""
        exists = self.exists[indexes]
        scores = torch.full(exists.shape, -torch.inf)
        scores[exists] = network(self.features[indexes][exists]).squeeze(-1)
        right_scores = scores.masked_fill(~self.is_right[indexes], -torch.inf)
        losses = scores.logsumexp(-1) - right_scores.logsumexp(-1)
        weights = self.weights[indexes]
        return (losses * weights).sum() / weights.sum()

    def total_loss(self, network: torch.nn.Module) -> float:
        with torch.no_grad():
            return float(self.loss(network, torch.arange(self.word_count)))


def fit_weights(training_words: Sequence[LabelledWord], held_out_words: Sequence[LabelledWord]) -> Weights:
    """Trains on standardised features, and folds that scaling into the weights, which then take them as they come."""
    names = sorted({name for word in training_words for features in word.readings for name in features})
    training = WordTensors(training_words, names)
    held_out = WordTensors(held_out_words, names)
    mean = training.features[training.exists].mean(0)
    deviation = training.features[training.exists].std(0).clamp(min=LEAST_STANDARD_DEVIATION)
    for tensors in (training, held_out):
        tensors.features = (tensors.features - mean) / deviation

    hidden = []
    biases = []
    output = []
    for seed in range(NETWORKS):
        hidden_layer, output_layer = _trained_layers(training, held_out, len(names), seed)
        scaled = hidden_layer.weight.detach() / deviation
        hidden.append(scaled)
        biases.append(hidden_layer.bias.detach() - scaled @ mean)
        output.append(output_layer.weight.detach()[0] / NETWORKS)
    by_feature = dict(zip(names, map(_rounded, torch.cat(hidden).T), strict=True))
    return {"hidden": by_feature, "biases": _rounded(torch.cat(biases)), "output": _rounded(torch.cat(output))}


def _trained_layers(
    training: WordTensors, held_out: WordTensors, feature_count: int, seed: int
) -> tuple[torch.nn.Linear, torch.nn.Linear]:
    """Trains one network, prints its loss, and returns its hidden and its output layer."""
    torch.manual_seed(seed)
    hidden_layer = torch.nn.Linear(feature_count, HIDDEN_UNITS)
    output_layer = torch.nn.Linear(HIDDEN_UNITS, 1, bias=False)
    network = torch.nn.Sequential(hidden_layer, torch.nn.ReLU(), output_layer)
    optimiser = torch.optim.Adam(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=STEPS)
    for _ in range(STEPS):
        optimiser.zero_grad()
        squared_weights = sum(layer.weight.square().sum() for layer in (hidden_layer, output_layer))
        batch = torch.randint(training.word_count, (BATCH_WORDS,))
        loss = training.loss(network, batch) + L2_PENALTY * squared_weights
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    print(
        f"Network {seed + 1}: loss {training.total_loss(network):.4f} a word on the fitted sentences, "
        f"{held_out.total_loss(network):.4f} on the others"
    )
    return hidden_layer, output_layer


def _rounded(values: torch.Tensor) -> list[float]:
    return [float(value) for value in np.round(values.double().numpy(), STORED_DECIMALS)]
