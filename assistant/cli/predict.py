"""typing-assistant predict"""

from argparse import Namespace
from dataclasses import asdict, replace

from assistant.cli.parts import chosen_parts
from assistant.cli.streams import checked_text, read_input, serve
from assistant.errors import UserError
from assistant.lm.model import SEARCHES
from assistant.prediction.predictor import Suggestion
from assistant.prediction.typist import Typist

MOST_CHOICES = 100
LONGEST_CHOICE = 60


def run(options: Namespace) -> int:
    if options.jsonl and options.text is not None:
        raise UserError("With --jsonl the texts come from standard input, so give no TEXT.")
    choices = [] if options.choices is None else _choices(options.choices)
    predictor = replace(chosen_parts(options).predictor, budget=SEARCHES[options.search])
    typist = Typist(predictor, options.count)

    def suggest(before: str) -> list[Suggestion]:
        return predictor.rank(before, choices) if choices else typist.suggest(before)

    if options.jsonl:
        return serve(lambda request: {"suggestions": list(map(asdict, suggest(request.text("before"))))})
    # The line break that `echo` or an editor puts last is no part of the text.
    text = read_input(None).rstrip("\r\n") if options.text is None else checked_text(options.text, "TEXT")
    for suggestion in suggest(text):
        print(f"{suggestion.text}\t{suggestion.probability:.1%}")
    return 0


def _choices(text: str) -> list[str]:
    choices = list(dict.fromkeys(filter(None, map(str.strip, checked_text(text, "--choices").split(",")))))
    if not 0 < len(choices) <= MOST_CHOICES or max(map(len, choices)) > LONGEST_CHOICE:
        raise UserError(f"--choices takes 1 to {MOST_CHOICES} words of up to {LONGEST_CHOICE} letters, with commas.")
    return choices
