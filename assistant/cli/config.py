"""The command `config`, which lists the settings, reads one or sets one."""

from argparse import Namespace

from assistant.cli.streams import JsonRequest, send_json, serve_json_lines
from assistant.lm.catalogue import value_to_save
from assistant.settings.declarations import DECLARATIONS, Settings
from assistant.settings.file import load_settings, save_settings, setting_name, settings_path, written_value
from assistant.settings.values import as_text

# In the list, the comments line up after this many characters.
_ASSIGNMENT_WIDTH = 26


def run(options: Namespace) -> int:
    if options.key is None:
        if options.jsonl:
            return serve_json_lines(_answer)
        _print_all()
        return 0
    answer = _get_or_set(setting_name(options.key), options.value)
    if options.jsonl:
        send_json(answer)
    elif options.value is None:
        print(as_text(answer["value"]))
    return 0


def _print_all() -> None:
    settings = load_settings()
    print(f"# {settings_path()}")
    for name, declaration in DECLARATIONS.items():
        assignment = f"{name} = {as_text(getattr(settings, name))}"
        print(f"{assignment:{_ASSIGNMENT_WIDTH}} # {declaration.help}")


def _answer(request: JsonRequest) -> dict[str, object]:
    """Answers one line of `--jsonl`. A line with neither a key nor a value asks for all the settings."""
    if "key" not in request.fields and "value" not in request.fields:
        settings = load_settings()
        return {"settings": {name: _json_value(settings, name) for name in DECLARATIONS}}
    name = setting_name(request.text("key"))
    value = request.fields.get("value")
    new_text = None if value is None else written_value(name, value)
    return _get_or_set(name, new_text)


def _get_or_set(name: str, new_text: str | None) -> dict[str, object]:
    """Saves the new value, if there is one, and returns the setting as it then stands."""
    settings = load_settings() if new_text is None else save_settings({name: value_to_save(name, new_text)})
    return {"key": name, "value": _json_value(settings, name)}


def _json_value(settings: Settings, name: str) -> object:
    value = getattr(settings, name)
    return value if isinstance(value, bool | int) else as_text(value)
