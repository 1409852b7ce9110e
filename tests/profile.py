"""A new user's folders, and the commands as that user runs them."""

import json
import os
import socket
import subprocess
import sys

NOT_INHERITED = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "XDG_CURRENT_DESKTOP", "ORT_DISABLE_TELEMETRY")


class Profile:
    """A user whose home is `folder`. The cache is that user's own too, unless one with a prepared model is given."""

    def __init__(self, folder, cache=None):
        self.folder = folder
        self.cache = cache or folder / "cache"
        self.settings = folder / "config/typing-assistant/settings.toml"
        self.variables = {
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder / "config"),
            "XDG_DATA_HOME": str(folder / "data"),
            "XDG_CACHE_HOME": str(self.cache),
        }

    def environment(self, **more):
        """Returns the environment of this user's commands, which have no desktop unless `more` gives them one."""
        inherited = {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}
        return inherited | self.variables | more

    def run(self, *arguments, stdin=b"", **environment):
        """Runs a command. In the result, `message` is standard error as text. A traceback fails the test."""
        result = subprocess.run(
            [sys.executable, "-m", "assistant", *arguments],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            env=self.environment(**environment),
            cwd=self.folder,
            capture_output=True,
            timeout=600,
        )
        result.message = result.stderr.decode()
        assert "Traceback" not in result.message, result.message
        return result

    def jsonl(self, *arguments, lines):
        """Sends the objects to a command with `--jsonl`, and returns its answers."""
        result = self.run(*arguments, "--jsonl", stdin="".join(json.dumps(line) + "\n" for line in lines))
        assert result.returncode == 0, result.stdout
        return [json.loads(line) for line in result.stdout.splitlines()]


def no_network():
    """Returns variables that point the hub's client at a local port where nothing listens."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return {"HF_ENDPOINT": f"http://127.0.0.1:{free.getsockname()[1]}", "NO_PROXY": "127.0.0.1"}
