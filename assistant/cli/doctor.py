"""The command `doctor`: tries each part on this desktop, and says what to do about any that fails."""

import contextlib
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict

from assistant.cli.model_loading import load_chosen_models
from assistant.cli.streams import send_json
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
    checks = {
        "Settings": _check_settings,
        "Your words": _check_words,
        "Desktop": _check_desktop,
        "Model": lambda: _check_model(options),
    }
    all_work = True
    for part, check in checks.items():
        for finding in _findings_of(part, check):
            all_work &= finding.works
            if options.jsonl:
                send_json(asdict(finding))
            else:
                print(f"{'ok' if finding.works else 'FAULT':5} {finding.part}: {finding.detail}", flush=True)
    return 0 if all_work else 1


def _findings_of(part: str, check: Callable[[], Iterable[Finding]]) -> Iterator[Finding]:
    """Runs one check. An error that the user can fix ends it, and becomes its last finding."""
    try:
        yield from check()
    except UserError as error:
        yield Finding(part, False, str(error))


def _check_settings() -> Iterator[Finding]:
    load_settings()
    yield Finding("Settings", True, str(settings_path()) if settings_path().exists() else "The defaults.")


def _check_words() -> Iterator[Finding]:
    with contextlib.closing(PersonalStore()) as store:
        yield Finding("Your words", True, f"{len(store.dictionary.words()):,} in your dictionary.")


def _check_desktop() -> Iterator[Finding]:
    system = this_system()
    settings = Settings()
    with contextlib.suppress(UserError):  # The check of the settings has named that fault.
        settings = load_settings()
    yield from system.survey()
    if system.keyboard_setup and not system.keyboard_setup.is_done():
        return  # The survey has named the cure, and every step would fail for that one cause.
    # Importing Qt can itself fail where there is no desktop.
    from assistant.ui.desktop_self_test import DesktopSelfTest

    self_test = DesktopSelfTest(system, settings.key_accept)
    desktop = HelperDesktop(system.helper, self_test.reports.append, ignores_own_windows=False)
    with contextlib.closing(desktop):
        yield from self_test.run(desktop)


def _check_model(options: Namespace) -> Iterator[Finding]:
    models = load_chosen_models(options)
    name = models.settings.model
    suggestions = models.predictor.predict("Thank you very mu", 1).suggestions
    if suggestions:
        yield Finding("Model", True, f"{name} completes “very mu” as “{suggestions[0].text}”.")
    else:
        advice = f"{name} loads, but completes no word. Choose another: `typing-assistant config model fast`."
        yield Finding("Model", False, advice)
