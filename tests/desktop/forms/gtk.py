"""The form in GTK: gtk.py TITLE 3, or gtk.py TITLE 4. The variable FORM_NAME gives the application another name."""

import itertools
import json
import os
import sys

import gi

TITLE = sys.argv[1]
VERSION = int(sys.argv[2])
gi.require_versions({"Gtk": f"{VERSION}.0", "Gdk": f"{VERSION}.0"})
from gi.repository import GLib  # noqa: E402

# Importing GTK would take the script's name.
GLib.set_prgname(os.environ.get("FORM_NAME", f"gtk{VERSION}-form"))
from gi.repository import Gdk, Gtk  # noqa: E402

FIELD_BY_KEY = {"F2": "text", "F3": "line", "F4": "password", "F6": "rich", "F7": "short", "F10": "shown"}
RICH_TEXT = "See teh dog here now"
BOLD_WEIGHT = 700


class GtkForm:
    """The window with its fields. It prints a report at each change."""

    def __init__(self):
        self._fields = {
            "text": Gtk.TextView(wrap_mode=Gtk.WrapMode.WORD),
            "line": Gtk.Entry(),
            "password": Gtk.Entry(),
            "rich": Gtk.TextView(),
            "short": Gtk.Entry(max_length=10),
            "shown": Gtk.Entry(placeholder_text="New password"),
        }
        self._rich = self._fields["rich"].get_buffer()
        self._bold = self._rich.create_tag(weight=BOLD_WEIGHT)
        self._link = self._rich.create_tag(underline=1)
        self._numbers = itertools.count()
        self._resets = 0
        self._events = []
        for field in self._fields.values():
            source = field if isinstance(field, Gtk.Entry) else field.get_buffer()
            source.connect("changed", lambda _: GLib.idle_add(self._report))
        self._window = Gtk.Window(title=TITLE, default_width=820, default_height=400)
        text, *others = self._fields.values()
        rows = [Gtk.ScrolledWindow(child=text, vexpand=True), *others]
        column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=6)
        if VERSION == 3:
            self._show_in_gtk_3(column, rows)
        else:
            self._show_in_gtk_4(column, rows)
        self._reset()

    def _show_in_gtk_3(self, column, rows):
        for row in rows:
            column.add(row)
        self._window.add(column)
        self._window.connect("key-press-event", lambda _, event: self._on_key(event.keyval))
        self._window.show_all()

    def _show_in_gtk_4(self, column, rows):
        for row in rows:
            column.append(row)
        self._window.set_child(column)
        controller = Gtk.EventControllerKey(propagation_phase=Gtk.PropagationPhase.CAPTURE)
        controller.connect("key-pressed", lambda _, keyval, *_rest: self._on_key(keyval))
        self._window.add_controller(controller)
        self._window.present()

    def _on_key(self, keyval):
        """Returns whether the key is one of the form's own."""
        match Gdk.keyval_name(keyval):
            case key if key in FIELD_BY_KEY:
                self._fields[FIELD_BY_KEY[key]].grab_focus()
            case "F5":
                self._fields["text"].get_buffer().insert_at_cursor("😀 é ")
            case "F8":
                self._fields["password"].set_visibility(True)
            case "F9":
                self._reset()
            case "Escape":
                self._events.append("Esc")
                self._report()
            case _:
                return False
        return True

    def _reset(self):
        for field in self._fields.values():
            field.get_buffer().set_text("", 0)
        self._fields["password"].set_visibility(False)
        self._rich.set_text(RICH_TEXT)
        self._format("teh", self._bold)
        self._format("here", self._link)
        self._fields["text"].grab_focus()
        self._resets += 1
        self._events = []
        self._report()

    def _format(self, word, tag):
        start = RICH_TEXT.index(word)
        end = start + len(word)
        self._rich.apply_tag(tag, self._rich.get_iter_at_offset(start), self._rich.get_iter_at_offset(end))

    def _marked(self):
        marked = ""
        for offset in range(self._rich.get_char_count() + 1):
            place = self._rich.get_iter_at_offset(offset)
            for tag, opener, closer in ((self._bold, "**", "**"), (self._link, "<", ">")):
                if place.ends_tag(tag):
                    marked += closer
                if place.starts_tag(tag):
                    marked += opener
            marked += place.get_char()
        return marked

    def _report(self):
        report = {name: field.get_buffer().props.text for name, field in self._fields.items()}
        report.update(marked=self._marked(), events=self._events, resets=self._resets, number=next(self._numbers))
        print(json.dumps(report), flush=True)


if VERSION == 3:
    Gtk.init(None)
else:
    Gtk.init()
form = GtkForm()
GLib.MainLoop().run()
