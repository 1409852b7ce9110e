"""typing-assistant words"""

from argparse import Namespace

from assistant.errors import UserError
from assistant.storage.database import Database
from assistant.storage.dictionary import Dictionary


def run(options: Namespace) -> int:
    dictionary = Dictionary(Database())
    if options.action == "list":
        for word in dictionary.words():
            print(word)
    elif not options.words:
        raise UserError(f"Name the words to {options.action}.")
    elif options.action == "add":
        dictionary.add(options.words)
    elif missing := [word for word in options.words if not dictionary.remove(word)]:
        raise UserError(f"Not in your dictionary: {', '.join(missing)}.")
    return 0
