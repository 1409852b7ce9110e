"""The range of Python versions: the scripts and docs agree with pyproject.toml, and the set-up keeps to it."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
REQUIRED = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
OLDEST, TOO_NEW = map(int, re.fullmatch(r">=3\.(\d+),<3\.(\d+)", REQUIRED).groups())
VERSIONS = [f"3.{minor}" for minor in reversed(range(OLDEST, TOO_NEW))]
RANGE = f"Python {VERSIONS[-1]} to {VERSIONS[0]}"
# It runs the real check under another version number. Its venv is a link to itself, and its pip does nothing.
STAND_IN = """#!{python}
import collections, os, runpy, shutil, sys
arguments = sys.argv[1:]
if arguments[:2] == ["-m", "venv"]:
    if "--clear" in arguments:
        shutil.rmtree(arguments[-1], ignore_errors=True)
    os.makedirs(arguments[-1] + "/bin")
    os.symlink(os.path.realpath(__file__), arguments[-1] + "/bin/python")
elif arguments[0] != "-m":
    import platform, sysconfig
    sysconfig.get_config_vars()
    sys.version_info = collections.namedtuple("Version", "major minor")(3, {minor})
    platform.python_version = lambda: "3.{minor}.0"
    sys.argv = arguments
    exec(arguments[1]) if arguments[0] == "-c" else runpy.run_path(arguments[0], run_name="__main__")
"""


@pytest.mark.parametrize("script", ["environment.sh", "start.cmd"])
def test_each_script_tries_the_versions_that_the_project_allows(script):
    (listed,) = re.findall(r"PYTHON_VERSIONS=\(?([\d. ]+)", (ROOT / "packaging" / script).read_text())
    assert listed.split() == VERSIONS


@pytest.mark.parametrize("name", ["README.md", "docs/installing.md", "packaging/start.cmd"])
def test_the_range_is_given_as_the_project_allows_it(name):
    text = (ROOT / name).read_text()
    assert set(re.findall(r"Python 3\.\d+ (?:to 3\.\d+|or later)", text)) == {RANGE}
    assert set(re.findall(r"Python\.Python\.([\d.]+)", text)) <= {VERSIONS[0]}


class Computer:
    """A copy of the set-up scripts, on a computer with only the Pythons that a test installs."""

    def __init__(self, folder):
        self._folder = folder
        self.venv = folder / ".venv"
        shutil.copytree(ROOT / "packaging", folder / "packaging")
        shutil.copy(ROOT / "pyproject.toml", folder)
        (folder / "bin").mkdir()
        for tool in ("bash", "cat", "cksum", "dirname", "grep", "uname"):
            (folder / "bin" / tool).symlink_to(shutil.which(tool))

    def install(self, command, minor):
        path = self._folder / "bin" / command
        path.write_text(STAND_IN.format(python=sys.executable, minor=minor))
        path.chmod(0o755)

    def set_up(self):
        """Returns the exit status, and what was said."""
        script = 'source packaging/environment.sh; install_torch() { :; }; set_up ""'
        environment = {"PATH": str(self._folder / "bin")}
        result = subprocess.run(
            ["bash", "-c", script], cwd=self._folder, env=environment, capture_output=True, text=True
        )
        return result.returncode, result.stderr


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


def test_a_python_that_is_too_new_is_passed_over_and_the_choice_is_named(computer):
    computer.install("python3", TOO_NEW)
    for minor in (OLDEST, TOO_NEW - 1):
        computer.install(f"python3.{minor}", minor)
    status, said = computer.set_up()
    assert status == 0
    assert f"Using Python {VERSIONS[0]}.0" in said
    assert "Installing" not in computer.set_up()[1]


@pytest.mark.parametrize("minor", [OLDEST - 1, TOO_NEW])
def test_with_no_python_that_will_do_it_says_which_to_install_and_deletes_nothing(computer, minor):
    computer.install("python3", minor)
    (computer.venv / "kept").mkdir(parents=True)
    status, said = computer.set_up()
    assert status == 1
    assert RANGE in said
    assert f"Install Python {VERSIONS[0]}" in said
    assert (computer.venv / "kept").exists()


def test_a_venv_is_kept_until_its_python_will_no_longer_do(computer):
    computer.install("python3", OLDEST)
    computer.set_up()
    (computer.venv / "old").touch()
    computer.install(f"python{VERSIONS[0]}", TOO_NEW - 1)
    (computer.venv / "installed").unlink()
    assert f"Using Python {VERSIONS[-1]}.0" in computer.set_up()[1]
    assert (computer.venv / "old").exists()

    computer.install("python3", TOO_NEW)  # The system is upgraded.
    _, said = computer.set_up()
    assert "is made anew" in said
    assert f"Using Python {VERSIONS[0]}.0" in said
    assert not (computer.venv / "old").exists()


def test_a_venv_that_has_lost_its_packages_to_an_upgrade_will_not_do(tmp_path):
    def check(python):
        return subprocess.run([python, ROOT / "packaging/check_python.py", *VERSIONS], capture_output=True).returncode

    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    assert (check(sys.executable), check(tmp_path / "bin/python")) == (0, 1)
