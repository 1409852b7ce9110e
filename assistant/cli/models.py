"""The command `models`, which lists, downloads, removes and builds models."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from assistant.cli.progress import model_progress, progress_bar
from assistant.cli.streams import JsonRequest, read_pieces, send_json, serve_json_lines
from assistant.errors import UserError
from assistant.lm.catalogue import catalogue, remove_model
from assistant.lm.ngram.builder import build_counts
from assistant.lm.reference import (
    CheckpointReference,
    find_ngrams,
    parse_corrector,
    parse_neural_model,
    parse_new_corpus,
)
from assistant.lm.store.prepare import prepare
from assistant.lm.store.stored_model import StoredModel
from assistant.settings.file import load_settings

_Parser = Callable[[str], CheckpointReference]


def run(options: Namespace) -> int:
    """Does the action, and then lists the models."""
    if options.jsonl and options.action is None:
        return serve_json_lines(_answer)
    if options.action == "build":
        _build(options.name, options.files, options.order)
    elif options.files:
        raise UserError("Only `models build` takes files.")

    chosen = load_settings().model
    if options.action in ("download", "remove"):
        parse = parse_corrector if options.corrector else parse_neural_model
        _act(options.action, options.corrector or options.name, chosen, parse)
    if options.jsonl:
        send_json(_listing_as_json(chosen))
    else:
        _print_listing(chosen)
    return 0


def _answer(request: JsonRequest) -> dict[str, Any]:
    action = request.text("action") if "action" in request.fields else None
    name = request.text("name") if "name" in request.fields else None
    chosen = load_settings().model
    _act(action or "list", name, chosen, parse_neural_model)
    return _listing_as_json(chosen)


def _act(action: str, name: str | None, chosen: str, parse: _Parser) -> None:
    """`chosen` is the model in the settings, which a download with no name fetches."""
    if action == "download":
        _download(chosen if name is None else name, parse)
    elif action == "remove":
        remove_model(name)
    elif action != "list":
        raise UserError(f"There is no action {action!r}. Choose list, download or remove.")


def _download(name: str, parse: _Parser) -> None:
    if find_ngrams(name):  # An n-gram model has nothing to download.
        return
    with model_progress(name) as report:
        prepare(StoredModel(parse(name)), report)


def _build(name: str | None, files: list[str], order: int) -> None:
    if name is None or not files:
        raise UserError("Give a name for the model and the files of its corpus: models build NAME FILE…")
    corpus = parse_new_corpus(name)
    total_bytes = sum(path.stat().st_size for path in map(Path, files) if path.is_file())
    with progress_bar("Reading", total_bytes) as bar:

        def pieces() -> Iterator[str]:
            for file in files:
                for piece in read_pieces(file):
                    bar.update(len(piece))
                    yield piece
            bar.set_description("Counting")

        kept = build_counts(pieces(), corpus.path, order)
    print(f"Kept {kept:,} n-grams.", file=sys.stderr)


def _listing_as_json(chosen: str) -> dict[str, Any]:
    models = [
        {
            "name": entry.name,
            "source": entry.source,
            "ready": entry.ready,
            "bytes": entry.bytes,
            "corrector": entry.corrector,
            "chosen": entry.is_named(chosen),
        }
        for entry in catalogue()
    ]
    return {"models": models}


def _print_listing(chosen: str) -> None:
    for entry in catalogue():
        mark = "*" if entry.is_named(chosen) else " "
        print(f"{mark} {entry.name:9} {entry.state:17} {entry.description}")
