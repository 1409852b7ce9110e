"""Fits the guard's model for a language model: python -m models.guard.fit DATA/train [--model NAME]"""

import argparse
import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import torch

from assistant.correction.fix import Evidence, Kind, Proposal
from assistant.correction.guard.features import Features, reading_features, writer_features
from assistant.correction.guard.model import ReadingModel, Weights, as_matrix, weights_path
from assistant.correction.guard.odds import Weigher
from assistant.correction.spelling import speller_for
from assistant.correction.word_in_context import WordInContext
from assistant.correction.writer import REMEMBERED_WORDS, WriterRecord
from assistant.english.inflection import without_dialect
from assistant.english.lexicon import Lexicon
from assistant.lm.loading import load_model
from assistant.text.edit import Edit, apply_edits
from assistant.text.words import fold
from models.guard.examples import Searched, search_cases
from models.guard.thinned import ThinnedLexicon
from models.guard.writers import ERROR_RATES, Case

SENTENCES = 20_000
# Several small networks are fitted from different starts, and stored side by side as one that averages their scores.
NETWORKS = 4
HIDDEN_UNITS = 24
STEPS = 1500
BATCH = 512
LEARNING_RATE = 0.01
# On the sum of the squared weights. Chosen by the loss on the sentences that are kept out.
PENALTY = 0.0006
# The share of a writer's errors that the guard notices, and how often it has seen any words before the sentence.
NOTICED = 0.8
HAS_HISTORY = 0.4
# Every so-manieth sentence is kept out of the fit, to report on.
HELD_OUT_EVERY = 10
# Mail and chat have errors of their own, and a rare word in another's place can make nonsense. So a word that is right
# only by our assumption counts for less where another reading beats it by this many nats.
# All three figures were chosen on the tuning half of the correction benchmark.
DOUBTFUL_MARGIN = 3.0
DOUBTFUL_MARGIN_OF_SUSPECT = 5.0
DOUBTFUL_WEIGHT = 0.3


@dataclass(frozen=True)
class Example:
    """One word's readings, in the order of `reading_features`, and which of them are right."""

    readings: list[Features]
    is_right: list[bool]
    weight: float


def examples_of(searched: Searched, lexicon: Lexicon, history: WriterRecord, weigher: Weigher | None) -> list[Example]:
    """The words as the guard's first weighing meets them or, given a `weigher` for that one, as its second does."""
    case = searched.case
    words = searched.passage.words_in_context()
    odds = weigher.weigh(searched.passage, searched.evidence, history) if weigher else {}
    examples = []
    for index, evidence in searched.evidence.items():
        word = words[index]
        if any(repair.start < word.start < repair.end for repair in case.repairs):
            continue  # Its fix belongs to the word before it.
        of_writer = writer_features(history, odds[index].others if odds else None)
        readings = [its | of_writer for its in reading_features(word, evidence, lexicon, speller_for(lexicon))]
        weight = DOUBTFUL_WEIGHT if _repair_of(word, case) is None and _looks_wrong(evidence) else 1.0
        examples.append(Example(readings, _right_readings(word, evidence, case), weight))
    return examples


def _looks_wrong(evidence: Evidence) -> bool:
    margin = max(evidence.fits[proposal].gain - proposal.cost for proposal in evidence.proposals)
    return margin > (DOUBTFUL_MARGIN_OF_SUSPECT if evidence.is_suspect else DOUBTFUL_MARGIN)


def _history(case: Case, random: Random) -> WriterRecord:
    words = random.randint(1, REMEMBERED_WORDS) if random.random() < HAS_HISTORY else 0
    rate = NOTICED * ERROR_RATES[case.writer] * random.lognormvariate(0, 0.6)
    return WriterRecord(words, len([word for word in range(words) if random.random() < rate]))


def _repair_of(word: WordInContext, case: Case) -> Edit | None:
    return next((repair for repair in case.repairs if repair.start < word.end and word.start < repair.end), None)


def _right_readings(word: WordInContext, evidence: Evidence, case: Case) -> list[bool]:
    def letters(edit: Edit | None) -> list[str]:
        return [without_dialect(part) for part in fold(apply_edits(case.typed, [edit] if edit else [])).split()]

    def is_right(proposal: Proposal) -> bool:
        if proposal.kind is Kind.CAPITAL and not case.typed.islower():
            return repair is not None and repair.new == proposal.edit.new
        return letters(proposal.edit) == letters(repair)

    repair = _repair_of(word, case)
    proposed = list(map(is_right, evidence.proposals))
    is_lacking = repair is not None and not any(proposed)
    # Nothing tells a real word that is wrong in some other way from one that is right.
    return [repair is None or (is_lacking and not evidence.is_suspect), is_lacking, *proposed]


class Batch:
    """Examples as tensors. Words with fewer readings than others are padded."""

    def __init__(self, examples: Sequence[Example], names: Sequence[str]) -> None:
        most = max(len(example.readings) for example in examples)
        self.features = torch.zeros(len(examples), most, len(names))
        self.exists = torch.zeros(len(examples), most, dtype=torch.bool)
        self.is_right = torch.zeros(len(examples), most, dtype=torch.bool)
        self.weights = torch.tensor([example.weight for example in examples])
        for at, example in enumerate(examples):
            count = len(example.readings)
            self.features[at, :count] = torch.from_numpy(as_matrix(example.readings, names))
            self.exists[at, :count] = True
            self.is_right[at, :count] = torch.tensor(example.is_right)

    def loss(self, network: torch.nn.Module, chosen: torch.Tensor) -> torch.Tensor:
        """The mean negative log probability of the right readings."""
        exists = self.exists[chosen]
        scores = torch.full(exists.shape, -torch.inf)
        scores[exists] = network(self.features[chosen][exists]).squeeze(-1)
        right = scores.masked_fill(~self.is_right[chosen], -torch.inf)
        weights = self.weights[chosen]
        return ((scores.logsumexp(-1) - right.logsumexp(-1)) * weights).sum() / weights.sum()


def fit(examples: Sequence[Example], held_out: Sequence[Example]) -> Weights:
    """The weights as `ReadingModel` reads them, for features as they come."""
    names = sorted({name for example in examples for features in example.readings for name in features})
    training = Batch(examples, names)
    checking = Batch(held_out, names)
    mean = training.features[training.exists].mean(0)
    spread = training.features[training.exists].std(0).clamp(min=0.3)
    for batch in (training, checking):
        batch.features = (batch.features - mean) / spread

    hidden, biases, output = [], [], []
    for seed in range(NETWORKS):
        first, last = _fitted_layers(training, checking, len(names), seed)
        scaled = first.weight.detach() / spread
        hidden.append(scaled)
        biases.append(first.bias.detach() - scaled @ mean)
        output.append(last.weight.detach()[0] / NETWORKS)
    rows = dict(zip(names, map(_rounded, torch.cat(hidden).T), strict=True))
    return {"hidden": rows, "biases": _rounded(torch.cat(biases)), "output": _rounded(torch.cat(output))}


def fit_both_weighings(searched: Sequence[Searched], lexicon: Lexicon) -> Weights:
    """The second weighing reads what the first made of the other words, so the first is fitted beforehand."""
    random = Random(0)
    histories = [_history(sentence.case, random) for sentence in searched]
    examples: list[Example] = []
    held_out: list[Example] = []

    def fit_with(weigher: Weigher | None) -> Weights:
        for number, (sentence, history) in enumerate(zip(searched, histories, strict=True)):
            (examples if number % HELD_OUT_EVERY else held_out).extend(examples_of(sentence, lexicon, history, weigher))
        return fit(examples, held_out)

    first = ReadingModel.of(fit_with(None))
    return fit_with(Weigher(lexicon, speller_for(lexicon), first))


def _fitted_layers(training: Batch, checking: Batch, width: int, seed: int) -> tuple[torch.nn.Linear, torch.nn.Linear]:
    torch.manual_seed(seed)
    first = torch.nn.Linear(width, HIDDEN_UNITS)
    last = torch.nn.Linear(HIDDEN_UNITS, 1, bias=False)
    network = torch.nn.Sequential(first, torch.nn.ReLU(), last)
    optimiser = torch.optim.Adam(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=STEPS)
    for _ in range(STEPS):
        optimiser.zero_grad()
        size = sum(layer.weight.square().sum() for layer in (first, last))
        loss = training.loss(network, torch.randint(len(training.weights), (BATCH,))) + PENALTY * size
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        losses = [float(batch.loss(network, torch.arange(len(batch.weights)))) for batch in (training, checking)]
    print(f"Network {seed + 1}: loss {losses[0]:.4f} a word on the fitted sentences, {losses[1]:.4f} on the others")
    return first, last


def _rounded(values: torch.Tensor) -> list[float]:
    return [float(value) for value in np.round(values.double().numpy(), 4)]


def write_weights(weights: Weights, path: Path) -> None:
    """With a line for each feature."""
    path.write_text(json.dumps(weights, separators=(",", ":")).replace("],", "],\n") + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path, help="the folder of training files that models/guard.md lists")
    parser.add_argument("--model", default="fast")
    parser.add_argument("--sentences", type=int, default=SENTENCES)
    parser.add_argument("--keep", type=Path, metavar="FILE", help="keeps the search's results, for a quick second fit")
    parser.add_argument("--out", type=Path, metavar="FILE", help="the default is the product's own file")
    options = parser.parse_args()
    model = load_model(options.model, Lexicon(), lambda progress: None)
    lexicon = ThinnedLexicon()
    with tempfile.TemporaryDirectory() as folder:
        kept = options.keep or Path(folder, "searched")
        searched = search_cases(options.train, lexicon, model, options.sentences, kept)
    write_weights(fit_both_weighings(searched, lexicon), options.out or weights_path(model.family))


if __name__ == "__main__":
    main()
