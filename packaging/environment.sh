# Shared by the scripts beside it: installs what is missing, and nothing when all is there.
# shellcheck shell=bash

set -euo pipefail
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
VENV=$ROOT/.venv
CPU_INDEX=https://download.pytorch.org/whl/cpu
# Those of requires-python in pyproject.toml, the newest first.
PYTHON_VERSIONS=(3.14 3.13 3.12 3.11)

RUN_PACKAGES=(
    ca-certificates at-spi2-core dbus fonts-dejavu-core libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0
    libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0
    libxcb-xkb1 libx11-data libxkbcommon-x11-0
)
TEST_PACKAGES=(
    chromium firefox-esr git gir1.2-gtk-3.0 gir1.2-gtk-4.0 gnome-text-editor gsettings-desktop-schemas ibus ibus-gtk3
    ibus-libpinyin libpulse0 libva-drm2 mousepad openbox openssl python3-gi trayer
    x11-utils x11-xkb-utils xclip xdotool xkb-data xkbset xterm xvfb
)
# A Node.js from its makers brings its own npm, with which Debian's conflicts.
command -v npm >/dev/null || TEST_PACKAGES+=(npm)
SLOW_TEST_PACKAGES=(kwrite thunderbird libreoffice-calc libreoffice-gtk3 libreoffice-writer)
GNOME_TEST_PACKAGES=(gjs gnome-shell gnome-terminal ibus-gtk4 kwrite qtwayland5 libgl1-mesa-dri xwayland)
KDE_TEST_PACKAGES=(
    kded6 konsole kwin-style-breeze kwin-wayland libkf6config-bin libkscreen-bin plasma-desktop plasma-workspace
    qt6-wayland xwayland
)
WINE_TEST_PACKAGES=(binutils-mingw-w64-x86-64 wine wine64)

fail() {
    echo "$*" >&2
    exit 1
}

# agree_to_sudo ADVICE: sets AS_ROOT to what runs a command as root, once the user has agreed. Or ends with the advice.
agree_to_sudo() {
    local answer
    AS_ROOT=()
    (($(id -u) != 0)) || return 0
    command -v sudo >/dev/null || fail "There is no sudo here. $1"
    printf 'Install them with sudo? [y/N] ' >&2
    read -r answer || true
    [[ $answer == [yY]* ]] || fail "Nothing was installed. $1"
    AS_ROOT=(sudo)
}

# install_packages PACKAGE...: installs those of the system's packages that are missing, and asks before it uses sudo.
install_packages() {
    [[ $(uname) == Linux ]] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. Going on as if you have your system's versions of: $*" >&2
        return
    fi
    local present package missing=()
    # A renamed package, such as libglib2.0-0t64, provides its old name.
    present=$(dpkg-query -W -f='${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed//p' | tr ',\n' '  ')
    for package in "$@"; do
        [[ "$present " == *" $package "* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Typing Assistant needs these system packages: ${missing[*]}" >&2
    agree_to_sudo "Have them installed, then run this again: apt-get install ${missing[*]}"
    "${AS_ROOT[@]}" apt-get update -qq
    "${AS_ROOT[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# check_python COMMAND: succeeds, and names the Python, if our packages can be installed with it.
check_python() {
    "$1" "$ROOT/packaging/check_python.py" "${PYTHON_VERSIONS[@]}" 2>/dev/null
}

# Prints the command of such a Python, or nothing. The system's own comes first.
find_python() {
    local python
    for python in python3 "${PYTHON_VERSIONS[@]/#/python}"; do
        if check_python "$python" >/dev/null; then
            echo "$python"
            return
        fi
    done
}

# Prints the system package that brings such a Python. It prints nothing if there is one, or if no package is known.
python_packages() {
    local own_version
    if check_python "$VENV/bin/python" >/dev/null || [[ -n $(find_python) ]]; then
        return
    fi
    own_version=$(python3 -c 'import sys; print("%d.%d" % sys.version_info[:2])' 2>/dev/null) || true
    if grep -qs 'VERSION_ID="22.04"' /etc/os-release; then
        echo python3.11-venv # Ubuntu 22.04's own python3 is too old, but it has 3.11 beside it.
    elif [[ -z $own_version || " ${PYTHON_VERSIONS[*]} " == *" $own_version "* ]]; then
        echo python3-venv
    fi
}

# Makes the venv, in the place of any whose Python is gone or will not do.
make_venv() {
    local python newest=${PYTHON_VERSIONS[0]} oldest=${PYTHON_VERSIONS[${#PYTHON_VERSIONS[@]} - 1]}
    python=$(find_python)
    if [[ -z $python ]]; then
        echo "Typing Assistant needs a 64-bit Python $oldest to $newest, with its venv module, and found none." >&2
        fail "Install Python $newest so that the command python$newest starts it, and run this again."
    fi
    [[ ! -e $VENV ]] || echo "The Python of $VENV is gone or will not do, so that folder is made anew." >&2
    "$python" -m venv --clear "$VENV"
}

# On Linux, PyPI's torch carries CUDA, so the much smaller CPU build is installed first.
install_torch() {
    local pin
    pin=$(grep -o 'torch==[0-9.]*' "$ROOT/pyproject.toml")
    [[ $(uname) == Linux ]] || return 0
    "$VENV/bin/pip" install -q --no-deps --no-index "$pin" 2>/dev/null && return
    echo "Fetching the CPU build of torch (about 200 MB)" >&2
    "$VENV/bin/pip" install --no-deps --retries 1 --timeout 20 --index-url "$CPU_INDEX" "$pin" && return
    echo "PyTorch's CPU index cannot be reached, so its default build comes next." >&2
    echo "That carries CUDA: about 3 GB to download and 6 GB on disk. Press Ctrl+C within 10 seconds to stop." >&2
    sleep 10
}

# set_up EXTRAS PACKAGE...: installs the system packages, and the project with those extras into its venv.
# The second step is skipped for as long as pyproject.toml, the project's place and the venv's Python stay the same.
set_up() {
    local extras=$1 stamp
    shift
    if [[ $(uname) == Darwin ]] && [[ $(uname -m) != arm64 || $(sw_vers -productVersion | cut -d. -f1) -lt 14 ]]; then
        fail "Typing Assistant needs a Mac with Apple silicon and macOS 14 or later, as torch does."
    fi
    # shellcheck disable=SC2046
    install_packages "$@" $(python_packages)
    check_python "$VENV/bin/python" >/dev/null || make_venv
    stamp=$VENV/installed$extras
    [[ $(cat "$stamp" 2>/dev/null) != "$ROOT $(cksum <"$ROOT/pyproject.toml")" ]] || return 0

    check_python "$VENV/bin/python" >&2
    echo "Installing the Python packages into $VENV" >&2
    install_torch
    "$VENV/bin/python" -m pip install --editable "$ROOT$extras" >&2
    echo "$ROOT $(cksum <"$ROOT/pyproject.toml")" >"$stamp"
}
