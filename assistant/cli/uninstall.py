"""The command `uninstall`: undoes what the app has changed on this desktop, and deletes its data if asked."""

import shutil
from argparse import Namespace

from assistant.desktop.choose import this_launcher, undo_desktop_changes
from assistant.errors import UserError
from assistant.program import NAME
from assistant.storage import instance
from assistant.storage.folders import cache_folder, config_folder, data_folder

# How long the running app is given to end.
QUIT_TIMEOUT_S = 10


def run(options: Namespace) -> int:
    launcher = this_launcher()
    _quit_running_app()
    launcher.remove()
    print("The launcher and the start at login are gone.")
    for note in undo_desktop_changes():
        print(note)
    if options.data:
        _delete_data()
    else:
        print("Your settings, words and models are kept. `uninstall --data` deletes them too.")
    return 0


def _quit_running_app() -> None:
    if not instance.is_running():
        return
    instance.request(instance.Action.QUIT)
    lock = instance.claim(QUIT_TIMEOUT_S)
    if not lock:
        raise UserError(f"{NAME} is still running: its pad may hold unsaved text. Quit it, and try again.")
    lock.release()


def _delete_data() -> None:
    for folder in (config_folder(), data_folder(), cache_folder()):
        if folder.is_symlink():
            folder.unlink()
            print(f"{folder} was a link. What it pointed to is kept.")
        elif folder.exists():
            shutil.rmtree(folder)
            print(f"Deleted {folder}.")
