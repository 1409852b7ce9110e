"""The benchmark of prediction on everyday writing, with a paired test: python -m models.benchmarks.everyday DATA

Run it with `--save FILE` before a change, or for another `--model`, and then with `--against FILE`.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from assistant.prediction.predictor import Predictor
from assistant.text.words import first_words, fold
from models.benchmarks.data import HALVES, benchmark_parser, first_texts, read_case_set, read_text_set
from models.benchmarks.keystrokes import WORDS_SHOWN, RankedWords, saved_keys
from models.benchmarks.paired import SHARES_HEADER, Score, compare_shares, share_of
from models.benchmarks.product import default_model_set
from models.benchmarks.report import NO_VALUE, percent, print_table

# The other writers' mail is from Enron, as much of the default model's training text is.
OTHER_WRITERS = ("blog-1", "chat-1", "sms-1")
CHARACTERS_PER_WRITER = 7_000
# A blog post is cut to this, so that several of them count.
MOST_MESSAGE_CHARACTERS = 600
REPLIES_ALONE = "Keystroke savings, replies alone"
REPLIES_IN_CONTEXT = "Keystroke savings, replies in context"

# A measure's name, and one case's score on it.
Scored = Iterator[tuple[str, Score]]


def _typed(predictor: Predictor, text: str) -> Score:
    return Score(saved_keys(text, RankedWords(predictor).best), len(text))


def _email(predictor: Predictor, data: Path, half: str) -> Scored:
    for line in read_text_set(data, "email", half):
        yield "Keystroke savings, email", _typed(predictor, line)


def _writers(predictor: Predictor, data: Path, half: str) -> Scored:
    messages = read_case_set(data, "writers")
    for writer in OTHER_WRITERS:
        texts = [first_words(each["text"], MOST_MESSAGE_CHARACTERS) for each in messages if each["writer"] == writer]
        for text in first_texts(texts[HALVES[half]], CHARACTERS_PER_WRITER):
            yield "Keystroke savings, chat, SMS and a blog", _typed(predictor, text)


def _next_word(predictor: Predictor, data: Path, half: str) -> Scored:
    for case in read_case_set(data, "next-word", half):
        suggestions = predictor.predict(case["before"], WORDS_SHOWN).suggestions
        score = Score(int(fold(case["word"]) in [fold(suggestion.text) for suggestion in suggestions]), 1)
        yield "Top-3 accuracy, all", score
        yield f"Top-3 accuracy, {case['source']}", score


def _replies(predictor: Predictor, data: Path, half: str) -> Scored:
    for case in read_case_set(data, "replies", half):
        yield REPLIES_ALONE, _typed(predictor, case["reply"])
        yield REPLIES_IN_CONTEXT, _typed(predictor.answering(case["context"]), case["reply"])


PARTS: dict[str, Callable[[Predictor, Path, str], Scored]] = {
    "email": _email,
    "writers": _writers,
    "next-word": _next_word,
    "replies": _replies,
}


def _row(name: str, earlier: Sequence[Score] | None, scores: Sequence[Score]) -> tuple[object, ...]:
    if not earlier:
        return name, len(scores), NO_VALUE, percent(share_of(scores)), *[NO_VALUE] * len(SHARES_HEADER)
    shares = percent(share_of(earlier)), percent(share_of(scores))
    return name, len(scores), *shares, *compare_shares(earlier, scores).cells()


def main() -> None:
    parser = benchmark_parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--save", type=Path, metavar="FILE", help="keeps each case's score")
    parser.add_argument("--against", type=Path, metavar="FILE", help="the saved scores of the same half")
    options = parser.parse_args()
    saved = json.loads(options.against.read_bytes()) if options.against else {}
    earlier = {name: [Score(*score) for score in scores] for name, scores in saved.items()}

    predictor = default_model_set(options.model).predictor
    scores: dict[str, list[Score]] = defaultdict(list)
    for part in options.parts:
        for name, score in PARTS[part](predictor, options.data, options.half):
            scores[name].append(score)
    if options.save:
        options.save.write_text(json.dumps(scores), encoding="ascii")
    rows = [_row(name, earlier.get(name), each) for name, each in scores.items()]
    if REPLIES_IN_CONTEXT in scores:
        rows.append(_row("Gain from context", scores[REPLIES_ALONE], scores[REPLIES_IN_CONTEXT]))
    print_table(("%", "Cases", "Before", "After", *SHARES_HEADER), rows)


if __name__ == "__main__":
    main()
