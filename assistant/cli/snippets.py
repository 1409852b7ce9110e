"""The command `snippets`, which lists, adds, removes or imports the user's snippets."""

import sys
from argparse import Namespace

from assistant.cli.streams import STANDARD_INPUT, checked_text, read_data, read_input, send_json
from assistant.errors import UserError
from assistant.personal.importing.imported import MOST_EXPORT_BYTES
from assistant.personal.importing.snippet_files import read_snippets
from assistant.personal.snippets import Snippet
from assistant.personal.store import PersonalStore
from assistant.text.words import on_one_line


def run(options: Namespace) -> int:
    store = PersonalStore()
    store.open()
    match options.action, options.arguments:
        case "list", []:
            _print_listing(store.snippets.listed(), options.jsonl)
        case "add", [trigger, text]:
            _add(store, checked_text(trigger, "TRIGGER"), checked_text(text, "TEXT"))
        case "remove", [_, *_] as triggers:
            if missing := store.remove_snippets([checked_text(trigger, "TRIGGER") for trigger in triggers]):
                raise UserError(f"Not among your snippets: {', '.join(missing)}. Any others are removed.")
        case "import", [] | [_] as files:
            imported = store.take(read_snippets(*read_data(next(iter(files), None), MOST_EXPORT_BYTES)))
            print(imported.summary("snippet", "snippets"), *imported.skipped, sep="\n")
        case _:
            raise UserError(
                "Use `snippets list`, `snippets add TRIGGER TEXT`, `snippets remove TRIGGER` or "
                "`snippets import FILE`. Put a text of several words in quotation marks."
            )
    return 0


def _print_listing(snippets: list[Snippet], as_json: bool) -> None:
    for snippet in snippets:
        if as_json:
            send_json({"trigger": snippet.trigger, "text": snippet.text})
        else:
            sys.stdout.write(f"{snippet.trigger}\t{on_one_line(snippet.text)}\n")


def _add(store: PersonalStore, trigger: str, text: str) -> None:
    if text == STANDARD_INPUT:
        text = read_input(None).rstrip("\r\n")  # The line break that `echo` or an editor puts last is no part of it.
    snippet = Snippet.checked(trigger, text)
    old_text = store.snippets.text_of(snippet.trigger)
    store.save_snippet(snippet)
    if old_text not in (None, snippet.text):
        print(f"Replaced the snippet {snippet.trigger}, which was:\n{old_text}")
