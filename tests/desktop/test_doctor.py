"""The `doctor` command, on a real desktop and with none."""

import json

from tests.desktop.forms import Form
from tests.desktop.session import Session

# Arguments of dbus-send that read both of the accessibility flags.
GET_FLAGS = ["--dest=org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties.GetAll", "string:org.a11y.Status"]


def findings(profile, *options, **environment):
    """Runs the command, checks its exit status, and returns its findings by their parts."""
    result = profile.run("doctor", "--jsonl", *options, **environment)
    found = {finding["part"]: finding for finding in map(json.loads, result.stdout.splitlines())}
    assert result.returncode == (1 if faults(found) else 0)
    return found


def faults(found):
    """What is said of each part that does not work."""
    return {part: finding["detail"] for part, finding in found.items() if not finding["works"]}


def test_each_part_is_tried_and_a_browser_that_needs_a_restart_is_named(tmp_path, profile):
    with Session(tmp_path, accessibility=False) as session:
        desktop = {
            name: session.environment[name] for name in ("DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR")
        }
        Form(session, "chromium")
        found = findings(profile, "--model", "instant", **desktop)
        assert {"Reading a field", "Hearing a key", "Making an edit", "Placing the overlay", "Model"} < set(found)
        assert list(faults(found)) == ["Accessibility", "Applications"]
        assert faults(findings(profile, "--turn-on-accessibility", **desktop)) == {
            "Applications": "Restart Chromium Web Browser now that accessibility is on."
        }
        assert b"off again" in profile.run("uninstall", **desktop).stdout
        assert session.run("dbus-send", "--print-reply", *GET_FLAGS).count("false") == 2


def test_with_no_display_or_on_wayland_it_names_the_cure(profile):
    assert "DISPLAY is not set" in faults(findings(profile, "--model", "instant"))["Desktop"]
    found = faults(findings(profile, "--model", "fsat", XDG_SESSION_TYPE="wayland", XDG_CURRENT_DESKTOP="sway"))
    assert "Keys cannot be heard on sway under Wayland" in found["Desktop"]
    assert "no model 'fsat'" in found["Model"]
