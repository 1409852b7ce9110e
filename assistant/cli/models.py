"""typing-assistant models"""

from argparse import Namespace
from typing import Any

from assistant.cli.parts import model_progress
from assistant.cli.streams import Request, send, serve
from assistant.errors import UserError
from assistant.language.neural.prepare import prepare
from assistant.language.neural.store import INSTANT, StoredModel, stored_models
from assistant.storage.settings_file import load_settings


def run(options: Namespace) -> int:
    if options.jsonl and options.action is None:
        return serve(_answer)
    answer = _act(options.action or "list", options.name)
    if options.jsonl:
        send(answer)
        return 0
    for model in answer["models"]:
        state = "not downloaded" if not model["bytes"] else "ready" if model["ready"] else "unfinished"
        size = f", {model['bytes'] / 1e6:.0f} MB" if model["bytes"] else ""
        state = "built in" if model["name"] == INSTANT else state + size
        print(f"{'*' if model['chosen'] else ' '} {model['name']:9} {state:17} {model['source']}")
    return 0


def _answer(request: Request) -> dict[str, Any]:
    action, name = (request.text(field) if field in request.fields else None for field in ("action", "name"))
    return _act(action or "list", name)


def _act(action: str, name: str | None) -> dict[str, Any]:
    chosen = load_settings().model
    if action == "download":
        name = chosen if name is None else name
        if name.lower() != INSTANT:
            with model_progress(name) as report:
                prepare(StoredModel.named(name), report)
    elif action == "remove":
        if name is None or name.lower() == INSTANT:
            raise UserError("Name a downloaded model to remove, such as fast. The instant model is built in.")
        # The folder that a model came from may be gone by now.
        stored = [model for model in stored_models() if model.source == name]
        (stored[0] if stored else StoredModel.named(name)).remove()
    elif action != "list":
        raise UserError(f"There is no action {action!r}. Choose list, download or remove.")
    models = [{"name": INSTANT, "source": "word counts from symspellpy", "ready": True, "bytes": 0}]
    models += [{"name": m.name, "source": m.source, "ready": m.is_ready(), "bytes": m.size()} for m in stored_models()]
    return {"models": [model | {"chosen": chosen.lower() == str(model["name"]).lower()} for model in models]}
