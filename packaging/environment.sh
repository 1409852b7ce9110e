# Shared by the scripts beside it: installs what is missing, and nothing when all is there.
# shellcheck shell=bash

set -euo pipefail
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
VENV=$ROOT/.venv
CPU_INDEX=https://download.pytorch.org/whl/cpu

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
SLOW_TEST_PACKAGES=(libreoffice-calc libreoffice-gtk3 libreoffice-writer)
GNOME_TEST_PACKAGES=(gjs gnome-shell gnome-terminal ibus-gtk4 libgl1-mesa-dri xwayland)
WINE_TEST_PACKAGES=(binutils-mingw-w64-x86-64 wine wine64)

fail() {
    echo "$*" >&2
    exit 1
}

# install_packages PACKAGE...: installs those of the system's packages that are missing, and asks before it uses sudo.
install_packages() {
    [[ $(uname) == Linux ]] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. Going on as if you have your system's versions of: $*" >&2
        return
    fi
    local present package answer missing=() as_root=()
    # A renamed package, such as libglib2.0-0t64, provides its old name.
    present=$(dpkg-query -W -f='${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed//p' | tr ',\n' '  ')
    for package in "$@"; do
        [[ "$present " == *" $package "* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Typing Assistant needs these system packages: ${missing[*]}" >&2
    if (($(id -u) != 0)); then
        local advice="Have them installed, then run this again: apt-get install ${missing[*]}"
        command -v sudo >/dev/null || fail "There is no sudo here. $advice"
        printf 'Install them with sudo? [y/N] ' >&2
        read -r answer || true
        [[ $answer == [yY]* ]] || fail "Nothing was installed. $advice"
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Prints the command of a Python that is new enough and can make a venv, or nothing.
find_python() {
    local python
    for python in python3 python3.13 python3.12 python3.11; do
        if "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
}

# Prints the system package that brings such a Python, or nothing if there is one.
python_packages() {
    [[ -z $(find_python) ]] || return 0
    # Ubuntu 22.04's own python3 is too old, but it has 3.11 beside it.
    if grep -qs 'VERSION_ID="22.04"' /etc/os-release; then echo python3.11-venv; else echo python3-venv; fi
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
# The second step is skipped for as long as pyproject.toml and the project's place stay the same.
set_up() {
    local extras=$1 python stamp
    shift
    # shellcheck disable=SC2046
    install_packages "$@" $(python_packages)
    stamp=$VENV/installed$extras
    [[ $(cat "$stamp" 2>/dev/null) != "$ROOT $(cksum <"$ROOT/pyproject.toml")" ]] || return 0

    if [[ $(uname) == Darwin ]] && [[ $(uname -m) != arm64 || $(sw_vers -productVersion | cut -d. -f1) -lt 14 ]]; then
        fail "Typing Assistant needs a Mac with Apple silicon and macOS 14 or later, as torch does."
    fi
    python=$(find_python)
    [[ -n $python ]] || fail "Typing Assistant needs Python 3.11 or later, with its venv module."
    echo "Installing the Python packages into $VENV" >&2
    "$python" -m venv "$VENV"
    install_torch
    "$VENV/bin/python" -m pip install --editable "$ROOT$extras" >&2
    echo "$ROOT $(cksum <"$ROOT/pyproject.toml")" >"$stamp"
}
