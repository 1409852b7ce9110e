"""Input far past a limit is refused under a cap on memory and CPU time, which reading it whole would break."""

import json
import subprocess
import sys

import pytest

CAPPED = ["prlimit", f"--data={800 * 10**6}", "--cpu=30", sys.executable, "-m", "assistant"]


def run_capped(profile, *arguments, stdin=subprocess.DEVNULL):
    return subprocess.run([*CAPPED, *arguments], stdin=stdin, env=profile.environment(), capture_output=True, text=True)


@pytest.fixture
def huge(tmp_path):
    """Two gigabytes on one line, which take no room on the disk."""
    with (path := tmp_path / "huge").open("wb") as file:
        file.truncate(2 * 10**9)
    return path


@pytest.mark.parametrize("command", ["correct", "learn", "perplexity", "words import", "pad"])
@pytest.mark.parametrize("endless", [False, True])
def test_a_file(bare_profile, huge, command, endless):
    result = run_capped(bare_profile, *command.split(), "/dev/zero" if endless else huge)
    assert (result.returncode, result.stdout) == (1, "")
    assert "limit" in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_a_json_line(bare_profile, huge):
    with huge.open("ab") as file:
        file.write(b'\n{"key": "suggestions"}\n')
    with huge.open("rb") as file:
        refused, answered = map(
            json.loads, run_capped(bare_profile, "config", "--jsonl", stdin=file).stdout.splitlines()
        )
    assert ("limit of 4 MB" in refused["error"], answered["value"]) == (True, 3)
