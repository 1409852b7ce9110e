"""typing-assistant words"""

import sys
from argparse import Namespace
from pathlib import Path

from assistant.cli.streams import checked_text
from assistant.errors import UserError
from assistant.personal.store import PersonalStore


def run(options: Namespace) -> int:
    own, action = PersonalStore(), options.action
    own.open()
    if options.all and (action != "forget" or options.words):
        raise UserError("--all goes with `words forget` and no word.")
    if action == "import":
        if len(options.words) != 1:
            raise UserError("Name one file to import.")
        print(f"Took {own.import_file(Path(options.words[0])):,} words and phrases.")
        return 0
    words = [checked_text(word, "WORD") for word in options.words]
    if bool(words or options.all) != (action in ("add", "forget")):
        raise UserError(f"`words {action}` takes no word." if words else f"Name the words to {action}.")

    if action == "list":
        sys.stdout.writelines(f"{word.text}\t{word.origin}\n" for word in own.search())
    elif action == "export":
        sys.stdout.writelines(own.export())
    elif action == "add":
        own.add(*words)
    elif options.all:
        own.forget_all()
    elif missing := own.forget(words):
        raise UserError(f"Not among your words: {', '.join(missing)}.")
    return 0
