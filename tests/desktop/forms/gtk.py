import itertools
import json
import os
import sys

import gi

title, version = sys.argv[1], int(sys.argv[2])
gi.require_versions({"Gtk": f"{version}.0", "Gdk": f"{version}.0"})
from gi.repository import GLib  # noqa: E402

GLib.set_prgname(os.environ.get("FORM_NAME", f"gtk{version}-form"))
from gi.repository import Gdk, Gtk  # noqa: E402

Gtk.init(*[None] * (version == 3))
window, box = Gtk.Window(title=title), Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=6)
fields = {
    "text": Gtk.TextView(wrap_mode=Gtk.WrapMode.WORD),
    "line": Gtk.Entry(),
    "password": Gtk.Entry(),
    "rich": Gtk.TextView(),
    "short": Gtk.Entry(max_length=10),
    "shown": Gtk.Entry(placeholder_text="New password"),
}
keys = dict(zip(("F2", "F3", "F4", "F6", "F7", "F10"), fields.values(), strict=True))
rich = fields["rich"].get_buffer()
marks = {rich.create_tag(weight=700): ("**", "**"), rich.create_tag(underline=1): ("<", ">")}
numbers, state = itertools.count(), {"resets": 0, "events": []}


def marked():
    places = [rich.get_iter_at_offset(at) for at in range(rich.get_char_count() + 1)]
    return "".join(
        "".join(end * place.ends_tag(tag) + start * place.starts_tag(tag) for tag, (start, end) in marks.items())
        + place.get_char()
        for place in places
    )


def tell(*events):
    state["events"] += events
    texts = {name: field.get_buffer().props.text for name, field in fields.items()}
    print(json.dumps(state | texts | {"marked": marked(), "number": next(numbers)}), flush=True)


def reset():
    for field in fields.values():
        field.get_buffer().set_text("", 0)
    fields["password"].set_visibility(False)
    rich.set_text("See teh dog here now")
    for tag, span in zip(marks, ((4, 7), (12, 16)), strict=True):
        rich.apply_tag(tag, *map(rich.get_iter_at_offset, span))
    fields["text"].grab_focus()
    state.update(resets=state["resets"] + 1, events=[])
    tell()


def pressed(keyval):
    name = Gdk.keyval_name(keyval)
    actions = {"F8": lambda: fields["password"].set_visibility(True), "F9": reset, "Escape": lambda: tell("Esc")}
    actions["F5"] = lambda: fields["text"].get_buffer().insert_at_cursor("😀 é ")
    if action := actions.get(name) or (name in keys and keys[name].grab_focus):
        action()
    return bool(action)


scrolled = Gtk.ScrolledWindow(child=fields["text"], vexpand=True)
for name, field in fields.items():
    (box.add if version == 3 else box.append)(scrolled if name == "text" else field)
    source = field if isinstance(field, Gtk.Entry) else field.get_buffer()
    source.connect("changed", lambda _: GLib.idle_add(tell))
window.set_default_size(820, 400)
if version == 3:
    window.add(box)
    window.connect("key-press-event", lambda _, event: pressed(event.keyval))
    window.show_all()
else:
    controller = Gtk.EventControllerKey(propagation_phase=Gtk.PropagationPhase.CAPTURE)
    controller.connect("key-pressed", lambda _, keyval, *rest: pressed(keyval))
    window.add_controller(controller)
    window.set_child(box)
    window.present()
reset()
GLib.MainLoop().run()
