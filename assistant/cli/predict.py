"""typing-assistant predict"""

from argparse import Namespace
from dataclasses import asdict

from assistant.cli.parts import chosen_model
from assistant.cli.streams import Request, checked_text, read_input, serve
from assistant.errors import UserError
from assistant.prediction.predictor import Predictor
from assistant.prediction.typist import PassedWords
from assistant.text.words import fold


def run(options: Namespace) -> int:
    if options.jsonl and options.text is not None:
        raise UserError("With --jsonl the texts come from standard input, so give no TEXT.")
    if options.jsonl:
        predictor, passed = Predictor(*chosen_model(options)), PassedWords()

        def answer(request: Request) -> dict[str, object]:
            before = request.text("before")
            suggestions = predictor.predict(before, options.count, passed.at(before)).suggestions
            passed.shown(fold(suggestion.text) for suggestion in suggestions)
            return {"suggestions": [asdict(suggestion) for suggestion in suggestions]}

        return serve(answer)

    # The line break that `echo` or an editor puts last is no part of the text.
    text = read_input(None).rstrip("\r\n") if options.text is None else checked_text(options.text, "TEXT")
    for suggestion in Predictor(*chosen_model(options)).predict(text, options.count).suggestions:
        print(f"{suggestion.text}\t{suggestion.probability:.1%}")
    return 0
