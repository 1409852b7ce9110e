"""The product as pip installs it, in a new venv outside the checkout, and the set-up scripts."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from assistant.program import VERSION

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    """Returns the output of a command that must succeed."""
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def source(tmp_path):
    """A repository of the files as they are now."""
    copy = shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *arguments, cwd=copy)
    return copy


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_predicts_and_corrects(route, source, profile, tmp_path):
    requirement = f"git+{source.as_uri()}"
    if route == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, source)
        (requirement,) = tmp_path.glob("*.whl")
        with zipfile.ZipFile(requirement) as wheel:
            assert {name.split("/")[0] for name in wheel.namelist() if ".dist-info" not in name} == {"assistant"}
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", "--no-deps", requirement)
    shutil.rmtree(source)
    # The dependencies come from this environment, which saves fetching torch twice more.
    (packages,) = venv.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    as_user = {"env": profile.environment(PYTHONPATH=""), "cwd": tmp_path}
    where = run(venv / "bin/python", "-c", "from assistant.storage.folders import *; print(RESOURCES)", **as_user)
    assert Path(where.strip()) == packages / "assistant/resources"
    command = venv / "bin/typing-assistant"
    assert run(command, "--version", **as_user) == f"typing-assistant {VERSION}\n"
    assert (packages / f"typing_assistant-{VERSION}.dist-info").is_dir()
    assert run(command, "predict", "I will call you tomo", **as_user).split()[0] == "tomorrow"
    assert run(command, "correct", input="We recieved yuor parcel on 3/4 at dock B2.", **as_user) == (
        "We received your parcel on 3/4 at dock B2."
    )


@pytest.mark.parametrize(("answer", "installs"), [("y\n", True), ("n\n", False), ("", False)])
def test_set_up_names_the_missing_packages_and_asks_before_sudo(tmp_path, answer, installs):
    stand_ins = {
        "id": "echo 1000",
        "sudo": 'echo "sudo $*"',
        "apt-get": "exit 1",
        "dpkg-query": "echo 'installed here-t64 here (= 1), other'; echo 'config-files gone'",
    }
    for name, script in stand_ins.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    result = subprocess.run(
        ["bash", "-c", "source packaging/environment.sh; install_packages here gone"],
        cwd=ROOT,
        env={"PATH": f"{tmp_path}:{os.defpath}"},
        input=answer,
        capture_output=True,
        text=True,
    )
    assert "system packages: gone\nInstall them with sudo?" in result.stderr
    assert (result.returncode == 0) == installs
    if installs:
        assert result.stdout.endswith("--no-install-recommends gone\n")
    else:
        assert not result.stdout
