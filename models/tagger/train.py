"""Trains the grammar tagger on errors made by rule: python -m models.tagger.train PARSED"""

import argparse
import itertools
import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from torch.nn.functional import cross_entropy

from assistant.correction.grammar import tags
from assistant.correction.grammar.pieces import PieceCutter, Pieces
from assistant.correction.grammar.tagger import TAGGER_FOLDER
from assistant.english.lexicon import Lexicon
from models.tagger.error import Learner, Typed
from models.tagger.examples import typed_examples, with_rare_grammar_repeated
from models.tagger.export import export
from models.tagger.network import PARTS_OF_SPEECH, Network, pruned_vocabulary
from models.text_files import read_lines
from models.training.command import positive_int, run_recipe

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
EXAMPLES = 800_000
BATCH_PIECES = 1200
# So many examples are sorted by their length at a time, so that a batch needs little padding.
POOL_EXAMPLES = 8000
LEARNING_RATE = 4e-4
WARM_UP_SHARE = 0.03
PART_OF_SPEECH_WEIGHT = 0.2
REPORT_EVERY_STEPS = 200
# The label of a piece that has none.
_IGNORED = -100
_WORD_LABELS = {tag: label for label, tag in enumerate(tags.WORD_TAGS)}
_GAP_LABELS = {tag: label for label, tag in enumerate(tags.GAP_TAGS)}
_PART_LABELS = {part: label for label, part in enumerate(PARTS_OF_SPEECH)}


class Example(NamedTuple):
    """The tokens of a typed sentence, and their pieces."""

    tokens: list[Typed]
    pieces: Pieces


def batches(lines: Sequence[str], count: int, cutter: PieceCutter, learner: Learner) -> Iterator[list[Example]]:
    """Yields `count` examples in all. A sentence has other errors each time that it comes up."""
    shuffled = (line for _ in itertools.count() for line in learner.random.sample(lines, len(lines)))
    wanted = itertools.islice(shuffled, count)
    while pool := list(itertools.islice(wanted, POOL_EXAMPLES)):
        typed = typed_examples(pool, learner)
        examples = [Example(tokens, cutter.cut([token.text for token in tokens])) for tokens in typed]
        grouped: list[list[Example]] = [[]]
        for example in sorted(examples, key=lambda example: len(example.pieces.ids)):
            if len(grouped[-1]) * len(example.pieces.ids) >= BATCH_PIECES:
                grouped.append([])
            grouped[-1].append(example)
        yield from learner.random.sample(grouped, len(grouped))


def losses(network: Network, batch: Sequence[Example]) -> list[torch.Tensor]:
    """Returns the mean loss of the word tags, of the gap tags and of the parts of speech."""
    length = max(len(example.pieces.ids) for example in batch)

    def padded(rows: list[list[int]]) -> torch.Tensor:
        return torch.tensor([row + [0] * (length - len(row)) for row in rows])

    labels = torch.full((len(batch), length, len(network.head_sizes)), _IGNORED)
    for row, example in enumerate(batch):
        labels[row, example.pieces.firsts] = torch.tensor([_labels_of(token) for token in example.tokens])
    ids = [example.pieces.ids for example in batch]
    cases = padded([example.pieces.cases for example in batch])
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        scores = network(padded(ids), cases, padded([[1] * len(row) for row in ids]))
    return [cross_entropy(each.flatten(0, 1), labels[..., head].flatten()) for head, each in enumerate(scores)]


def _labels_of(token: Typed) -> list[int]:
    part = _IGNORED if token.part is None else _PART_LABELS.get(token.part, 0)
    return [_WORD_LABELS[token.word_tag], _GAP_LABELS[token.gap_tag], part]


def train(options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    lines = read_lines(options.parsed)
    tokenizer, piece_ids = pruned_vocabulary(options.encoder, (json.loads(line)["text"] for line in lines))
    network = Network(options.encoder, piece_ids).train()
    if options.start:
        network.load_state_dict(torch.load(options.start))
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(trained, betas=(0.9, 0.98), fused=True)
    learner = Learner(Lexicon(), Random(options.seed))
    started = time.monotonic()
    done = 0
    recent = []
    all_batches = batches(with_rare_grammar_repeated(lines), options.examples, PieceCutter(tokenizer), learner)
    for step, batch in enumerate(all_batches, 1):
        share_done = (done + len(batch) / 2) / options.examples
        optimiser.param_groups[0]["lr"] = options.learning_rate * min(share_done / WARM_UP_SHARE, 1 - share_done)
        word_loss, gap_loss, part_loss = losses(network, batch)
        (word_loss + gap_loss + PART_OF_SPEECH_WEIGHT * part_loss).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        done += len(batch)
        recent.append((word_loss + gap_loss).item())
        if step % REPORT_EVERY_STEPS == 0:
            minutes = (time.monotonic() - started) / 60
            print(f"{done} examples, {minutes:.1f} min: loss {sum(recent) / len(recent):.4f} a token", flush=True)
            recent.clear()
            _keep(network, options.keep)
    _keep(network, options.keep)
    export(network, tokenizer, options.out)


def _keep(network: Network, path: Path | None) -> None:
    if path:
        torch.save(network.state_dict(), path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parsed", type=Path, help="the output of models/tagger/parse.py")
    parser.add_argument("--encoder", default=ENCODER, help="a BERT, by its hub name or folder")
    parser.add_argument("--examples", type=positive_int, default=EXAMPLES)
    parser.add_argument("--learning-rate", type=float, default=LEARNING_RATE)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, metavar="FILE", help="keeps the weights at full precision")
    parser.add_argument("--start", type=Path, metavar="FILE", help="goes on from weights that were kept")
    parser.add_argument("--out", type=Path, metavar="FOLDER", default=TAGGER_FOLDER)
    run_recipe(train, parser)


if __name__ == "__main__":
    main()
