"""typing-assistant uninstall"""

import shutil
import sys
from argparse import Namespace

from assistant.desktop.choose import this_launcher
from assistant.errors import UserError
from assistant.program import NAME
from assistant.storage import instance
from assistant.storage.folders import cache_folder, config_folder, data_folder

# Seconds for the running app to end.
PATIENCE = 10


def run(options: Namespace) -> int:
    launcher = this_launcher()
    if instance.is_running():
        instance.request("quit")
        if not (lock := instance.claim(PATIENCE)):
            raise UserError(f"{NAME} is still running: its pad may hold unsaved text. Quit it, and try again.")
        lock.release()
    launcher.remove()
    print("The launcher and the start at login are gone.")
    if sys.platform == "linux":
        from assistant.desktop.linux.atspi.flag import put_flag_back  # Its library exists only there.

        if put_flag_back():
            print("The desktop's accessibility setting is off again, as it was.")
    elif sys.platform == "darwin":
        print("Only you can take its permission back, in System Settings, Privacy & Security, Accessibility.")
    if not options.data:
        print("Your settings, words and models are kept. `uninstall --data` deletes them too.")
        return 0
    for folder in (config_folder(), data_folder(), cache_folder()):
        if folder.is_symlink():
            folder.unlink()
            print(f"{folder} was a link. What it pointed to is kept.")
        elif folder.exists():
            shutil.rmtree(folder)
            print(f"Deleted {folder}.")
    return 0
