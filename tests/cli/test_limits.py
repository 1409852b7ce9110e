"""Input far past a limit is refused under a cap on memory and CPU time, which reading it whole would break."""

import json
import subprocess
import sys

import pytest

CAPPED_COMMAND = ["prlimit", f"--data={800 * 10**6}", "--cpu=30", sys.executable, "-m", "assistant"]


def run_capped(profile, *arguments, stdin=subprocess.DEVNULL):
    return subprocess.run(
        [*CAPPED_COMMAND, *arguments], stdin=stdin, env=profile.environment(), capture_output=True, text=True
    )


@pytest.fixture
def huge_file(tmp_path):
    """Two gigabytes on one line, which take no room on the disk."""
    path = tmp_path / "huge"
    with path.open("wb") as file:
        file.truncate(2 * 10**9)
    return path


@pytest.mark.parametrize("command", ["correct", "learn", "perplexity", "words import", "pad"])
@pytest.mark.parametrize("endless", [False, True])
def test_a_file_past_the_limit_is_refused_in_one_line(bare_profile, huge_file, command, endless):
    result = run_capped(bare_profile, *command.split(), "/dev/zero" if endless else huge_file)
    assert result.returncode == 1
    assert result.stdout == ""
    assert "limit" in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_a_json_line_past_the_limit_is_refused_and_the_next_is_answered(bare_profile, huge_file):
    with huge_file.open("ab") as file:
        file.write(b'\n{"key": "suggestions"}\n')
    with huge_file.open("rb") as file:
        result = run_capped(bare_profile, "config", "--jsonl", stdin=file)
    refused, answered = map(json.loads, result.stdout.splitlines())
    assert "limit of 4 MB" in refused["error"]
    assert answered["value"] == 3
