"""typing-assistant config"""

from argparse import Namespace

from assistant.cli.streams import Request, send, serve
from assistant.lm.catalogue import value_to_save
from assistant.settings.declarations import DECLARATIONS, Settings
from assistant.settings.file import (
    as_text,
    load_settings,
    save_settings,
    setting_name,
    settings_path,
    written_value,
)


def run(options: Namespace) -> int:
    if options.key is not None:
        answer = _get_or_set(options.key, options.value)
        if options.jsonl:
            send(answer)
        elif options.value is None:
            print(as_text(answer["value"]))
    elif options.jsonl:
        return serve(_answer)
    else:
        settings = load_settings()
        print(f"# {settings_path()}")
        for name, declared in DECLARATIONS.items():
            print(f"{f'{name} = {as_text(getattr(settings, name))}':26} # {declared.help}")
    return 0


def _answer(request: Request) -> dict[str, object]:
    if not request.fields.keys() & {"key", "value"}:
        settings = load_settings()
        return {"settings": {name: _value(settings, name) for name in DECLARATIONS}}
    name, value = setting_name(request.text("key")), request.fields.get("value")
    return _get_or_set(name, None if value is None else written_value(name, value))


def _get_or_set(key: str, value: str | None) -> dict[str, object]:
    name = setting_name(key)
    return {
        "key": name,
        "value": _value(load_settings() if value is None else save_settings({name: value_to_save(name, value)}), name),
    }


def _value(settings: Settings, name: str) -> object:
    value = getattr(settings, name)
    return value if isinstance(value, int) else as_text(value)
