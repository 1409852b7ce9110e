"""The command `predict`, which suggests the next word or ranks given ones."""

from argparse import Namespace
from dataclasses import asdict, dataclass, replace

from assistant.cli.model_loading import load_chosen_models
from assistant.cli.streams import JsonRequest, checked_text, read_input, serve_json_lines
from assistant.errors import UserError
from assistant.lm.model import SEARCHES
from assistant.prediction.incremental import IncrementalPredictor
from assistant.prediction.predictor import Suggestion
from assistant.text.words import on_one_line

MOST_CHOICES = 100
MOST_CHOICE_LETTERS = 60


@dataclass(frozen=True)
class OwnTextSuggestion(Suggestion):
    """A snippet, a repeated line or a term. No model rates it, so those that fit share a probability of 1."""

    # The end of the text that it takes the place of.
    replaces: str


def run(options: Namespace) -> int:
    if options.jsonl and options.text is not None:
        raise UserError("With --jsonl the texts come from standard input, so give no TEXT.")
    choices = [] if options.choices is None else _parse_choices(options.choices)
    models = load_chosen_models(options)
    predictor = replace(models.predictor, budget=SEARCHES[options.search])
    incremental_predictor = IncrementalPredictor(predictor)

    def suggest(before: str, message: str = "", after: str = "") -> list[Suggestion]:
        if choices:
            return predictor.answering(message, after).rank(before, choices)
        own_texts = [each.edit for each in models.own_texts.find(before, after)]
        first = [OwnTextSuggestion(edit.new, 1 / len(own_texts), edit.old) for edit in own_texts]
        words = incremental_predictor.suggest(before, max(0, options.count - len(first)), message, after)
        return [*first[: options.count], *(word for word in words if all(word.text != each.text for each in first))]

    def answer(request: JsonRequest) -> dict[str, object]:
        suggestions = suggest(request.text("before"), request.optional_text("context"), request.optional_text("after"))
        return {"suggestions": [asdict(suggestion) for suggestion in suggestions]}

    if options.jsonl:
        return serve_json_lines(answer)
    # The line break that `echo` or an editor puts last is no part of the text.
    text = read_input(None).rstrip("\r\n") if options.text is None else checked_text(options.text, "TEXT")
    for suggestion in suggest(text):
        print(f"{on_one_line(suggestion.text)}\t{suggestion.probability:.1%}")
    return 0


def _parse_choices(text: str) -> list[str]:
    """The words between the commas, each once."""
    words = [word.strip() for word in checked_text(text, "--choices").split(",")]
    choices = list(dict.fromkeys(word for word in words if word))
    if not 0 < len(choices) <= MOST_CHOICES or max(map(len, choices)) > MOST_CHOICE_LETTERS:
        raise UserError(
            f"--choices takes 1 to {MOST_CHOICES} words of up to {MOST_CHOICE_LETTERS} letters, with commas."
        )
    return choices
