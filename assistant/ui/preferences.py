"""The settings as they are now, whoever changes them: a window of ours, the `config` command or an editor."""

from dataclasses import replace

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from assistant.errors import UserError
from assistant.settings.declarations import Settings
from assistant.settings.file import as_text, load_settings, save_settings, settings_path
from assistant.settings.values import application_key

# Milliseconds for an editor to finish writing the file.
SETTLE = 150


class Preferences(QObject):
    changed = Signal(object)
    # The file has a fault. The last good settings stay.
    broken = Signal(str)

    def __init__(self, model: str | None = None) -> None:
        """`model` stands in for the setting until that is changed."""
        super().__init__()
        self._saved, self._model = load_settings(), model
        self._timer = QTimer(self, singleShot=True, interval=SETTLE)
        self._timer.timeout.connect(self._reload)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(lambda: self._timer.start())
        self._watcher.directoryChanged.connect(lambda: self._timer.start())
        self._watch()

    @property
    def now(self) -> Settings:
        return replace(self._saved, model=self._model) if self._model else self._saved

    def set(self, **values: object) -> None:
        """All of them or, with a UserError, none."""
        saved = save_settings({name: as_text(value) for name, value in values.items()})
        self._take(saved, keeps_model="model" not in values)

    def switch(self, application: str, on: bool) -> None:
        """Turning it on undoes a turning off, if there was one. Otherwise it lifts our own rule."""
        key, on_in, off_in = application_key(application), set(self.now.on_in), set(self.now.off_in)
        ours, opposite = (on_in, off_in) if on else (off_in, on_in)
        if key in opposite:
            opposite.remove(key)
        else:
            ours.add(key)
        self.set(on_in=tuple(on_in), off_in=tuple(off_in))

    def _reload(self) -> None:
        self._watch()
        try:
            saved = load_settings()
        except UserError as error:
            self.broken.emit(str(error))
        else:
            self._take(saved, keeps_model=saved.model == self._saved.model)

    def _take(self, saved: Settings, keeps_model: bool) -> None:
        before = self.now
        self._saved, self._model = saved, self._model if keeps_model else None
        if self.now != before:
            self.changed.emit(self.now)

    def _watch(self) -> None:
        """A file that is replaced must be watched anew, and one that is not there yet through its nearest folder."""
        path = settings_path()
        wanted = {
            str(there) for there in [there for there in (path, *path.parents) if there.exists()][: 1 + path.exists()]
        }
        watched = {*self._watcher.files(), *self._watcher.directories()}
        for gone in watched - wanted:
            self._watcher.removePath(gone)
        for new in wanted - watched:
            self._watcher.addPath(new)
