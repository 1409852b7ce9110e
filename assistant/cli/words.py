"""typing-assistant words"""

from argparse import Namespace

from assistant.cli.streams import checked_text, send
from assistant.errors import UserError
from assistant.language.ngram.personal import PersonalCounts
from assistant.storage.database import Database
from assistant.storage.dictionary import Dictionary


def run(options: Namespace) -> int:
    database, action = Database(), options.action
    dictionary, learned = Dictionary(database), PersonalCounts(database)
    words = [checked_text(word, "WORD") for word in options.words]
    if options.all and (action != "forget" or words):
        raise UserError("--all goes with `words forget` and no word.")
    if bool(words or options.all) != (action in ("add", "forget")):
        raise UserError(f"`words {action}` takes no word." if words else f"Name the words to {action}.")

    if action == "list":
        for word in dictionary.words():
            print(f"{word}\tadded")
        for word, count in learned.words():
            print(f"{word}\tlearned from {count} sentences")
    elif action == "export":
        for word in dictionary.words():
            send({"text": word, "added": True})
        for text, count in learned.ngrams():
            send({"text": text, "sentences": count})
    elif action == "add":
        dictionary.add(words)
    elif options.all:
        dictionary.clear()
        learned.forget_all()
    elif missing := [word for word in words if not dictionary.remove(word) | learned.forget(word)]:
        raise UserError(f"Not among your words: {', '.join(missing)}.")
    return 0
