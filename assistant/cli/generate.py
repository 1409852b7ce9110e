"""typing-assistant generate"""

from argparse import Namespace
from random import Random

from assistant.cli.parts import chosen_parts
from assistant.cli.streams import checked_text


def run(options: Namespace) -> int:
    text = checked_text(options.text, "TEXT")
    print(text + chosen_parts(options).model.generate(text, options.count, options.temperature, Random(options.seed)))
    return 0
