"""The command `generate`, which lets the model go on from a text."""

from argparse import Namespace
from random import Random

from assistant.cli.model_loading import load_chosen_models
from assistant.cli.streams import checked_text


def run(options: Namespace) -> int:
    text = checked_text(options.text, "TEXT")
    model = load_chosen_models(options).model
    print(text + model.generate(text, options.count, options.temperature, Random(options.seed)))
    return 0
