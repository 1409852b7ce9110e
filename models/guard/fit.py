"""Fits the guard's model for a language model: python -m models.guard.fit DATA/train [--model NAME]"""

import argparse
import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from random import Random

from assistant.correction.guard.fitted_model import ReadingModel, Weights, weights_path
from assistant.correction.guard.odds import Weigher
from assistant.correction.speller import Speller
from assistant.english.lexicon import Lexicon
from assistant.lm.loading import load_model
from assistant.lm.reference import parse_model
from models.guard.examples import Searched, search_cases
from models.guard.labels import LabelledWord, labelled_words, simulated_history
from models.guard.network import fit_weights
from models.guard.thinned import ThinnedLexicon

SENTENCES = 20_000
# One sentence in this many is kept out of the fit, to report on.
HELD_OUT_ONE_IN = 10


def fit_both_passes(sentences: Sequence[Searched], lexicon: Lexicon) -> Weights:
    """Fits one model for both of the guard's passes over a passage.

    The second pass reads what the first made of the other words, so a model for the first alone is fitted beforehand.
    The final one then learns from the words as both passes meet them.
    """
    speller = Speller(lexicon)
    random = Random(0)
    histories = [simulated_history(sentence.case, random) for sentence in sentences]
    training: list[LabelledWord] = []
    held_out: list[LabelledWord] = []

    def add_words(weigher: Weigher | None) -> None:
        for number, (sentence, history) in enumerate(zip(sentences, histories, strict=True)):
            words = held_out if number % HELD_OUT_ONE_IN == 0 else training
            words.extend(labelled_words(sentence, lexicon, speller, history, weigher))

    add_words(weigher=None)
    first_pass_model = ReadingModel.from_weights(fit_weights(training, held_out))
    add_words(Weigher(lexicon, speller, first_pass_model))
    return fit_weights(training, held_out)


def write_weights(weights: Weights, path: Path) -> None:
    """Writes compact JSON, with a line for each feature."""
    compact = json.dumps(weights, separators=(",", ":"))
    path.write_text(compact.replace("],", "],\n") + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path, help="the folder of training files that models/guard.md lists")
    parser.add_argument("--model", default="fast")
    parser.add_argument("--sentences", type=int, default=SENTENCES)
    parser.add_argument("--keep", type=Path, metavar="FILE", help="keeps the search's results, for a quick second fit")
    parser.add_argument("--out", type=Path, metavar="FILE", help="the default is the product's own file")
    options = parser.parse_args()
    model = load_model(parse_model(options.model), Lexicon())
    lexicon = ThinnedLexicon()
    with tempfile.TemporaryDirectory() as folder:
        kept = options.keep or Path(folder, "searched")
        sentences = search_cases(options.train, lexicon, model, options.sentences, kept)
    write_weights(fit_both_passes(sentences, lexicon), options.out or weights_path(model.family))


if __name__ == "__main__":
    main()
