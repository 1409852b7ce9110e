"""typing-assistant doctor"""

import contextlib
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict

from assistant.cli.parts import chosen_parts
from assistant.cli.streams import send
from assistant.desktop.choose import this_system
from assistant.desktop.core.helper_process import HelperDesktop
from assistant.errors import UserError
from assistant.personal.store import PersonalStore
from assistant.protocol.system import Finding
from assistant.settings.declarations import Settings
from assistant.settings.file import load_settings, settings_path


def run(options: Namespace) -> int:
    if options.turn_on_accessibility:
        this_system().turn_accessibility_on()
    checks = {"Settings": _settings, "Your words": _words, "Desktop": _desktop, "Model": lambda: _model(options)}
    faults = 0
    for part, check in checks.items():
        for finding in _tried(part, check):
            faults += not finding.works
            if options.jsonl:
                send(asdict(finding))
            else:
                print(f"{'ok' if finding.works else 'FAULT':5} {finding.part}: {finding.detail}", flush=True)
    return int(faults > 0)


def _tried(part: str, check: Callable[[], Iterable[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except UserError as error:
        yield Finding(part, False, str(error))


def _settings() -> Iterator[Finding]:
    load_settings()
    yield Finding("Settings", True, str(settings_path()) if settings_path().exists() else "The defaults.")


def _words() -> Iterator[Finding]:
    with contextlib.closing(PersonalStore()) as store:
        yield Finding("Your words", True, f"{len(store.dictionary.words()):,} in your dictionary.")


def _desktop() -> Iterator[Finding]:
    system, settings = this_system(), Settings()
    with contextlib.suppress(UserError):
        settings = load_settings()
    yield from system.survey()
    from assistant.ui.desktop_self_test import (
        DesktopSelfTest,  # Importing Qt can itself fail where there is no desktop.
    )

    trial = DesktopSelfTest(system, settings.key_accept)
    with contextlib.closing(HelperDesktop(system.helper, trial.reports.append, ignores_own_windows=False)) as desktop:
        yield from trial.run(desktop)


def _model(options: Namespace) -> Iterator[Finding]:
    parts = chosen_parts(options)
    name, found = parts.settings.model, parts.predictor.predict("Thank you very mu", 1).suggestions
    cure = f"{name} loads, but completes no word. Choose another: `typing-assistant config model fast`."
    yield Finding("Model", bool(found), f"{name} completes “very mu” as “{found[0].text}”." if found else cure)
