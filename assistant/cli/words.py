"""The command `words`, which lists, adds, imports, exports or forgets the user's own words."""

import sys
from argparse import Namespace

from assistant.cli.streams import checked_text, read_data
from assistant.errors import UserError
from assistant.personal.importing.dictionaries import read_dictionary
from assistant.personal.importing.imported import MOST_EXPORT_BYTES
from assistant.personal.store import PersonalStore

_ACTIONS_THAT_TAKE_WORDS = ("add", "forget")


def run(options: Namespace) -> int:
    store = PersonalStore()
    store.open()
    if options.all:
        if options.action != "forget" or options.words:
            raise UserError("--all goes with `words forget` and no word.")
        store.forget_all()
    elif options.action == "import":
        _import_file(store, options.words)
    else:
        _act_on_words(store, options.action, _checked_words(options.action, options.words))
    return 0


def _import_file(store: PersonalStore, files: list[str]) -> None:
    if len(files) > 1:
        raise UserError("Name one file to import.")
    imported = store.take(read_dictionary(*read_data(next(iter(files), None), MOST_EXPORT_BYTES)))
    print(imported.summary("entry", "entries"), *imported.skipped, sep="\n")


def _checked_words(action: str, arguments: list[str]) -> list[str]:
    """Returns the words, once it is clear that they are text and that the action takes them."""
    words = [checked_text(argument, "WORD") for argument in arguments]
    takes_words = action in _ACTIONS_THAT_TAKE_WORDS
    if words and not takes_words:
        raise UserError(f"`words {action}` takes no word.")
    if takes_words and not words:
        raise UserError(f"Name the words to {action}.")
    return words


def _act_on_words(store: PersonalStore, action: str, words: list[str]) -> None:
    match action:
        case "list":
            sys.stdout.writelines(f"{word.text}\t{word.origin}\n" for word in store.search())
        case "export":
            sys.stdout.writelines(store.export())
        case "add":
            store.add(*words)
        case "forget":
            missing = store.forget(words)
            for term in dict.fromkeys(term for word in words for term in store.terms_with(word)):
                print(f"Still in your dictionary: {term}")
            if missing:
                raise UserError(f"Not among your words: {', '.join(missing)}.")
