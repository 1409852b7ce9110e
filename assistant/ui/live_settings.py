"""The settings of the running app, whoever changes them: a window of ours, the `config` command or an editor."""

from dataclasses import replace

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from assistant import debug
from assistant.debug import NotTyped, log
from assistant.errors import UserError, describe
from assistant.settings.declarations import DECLARATIONS, Settings
from assistant.settings.file import load_settings, save_settings, settings_path
from assistant.settings.values import as_text

# The time that an editor gets to finish writing the file.
_RELOAD_DELAY_MS = 150


class LiveSettings(QObject):
    """The current settings, kept in step with their file. It also turns the debug log on and off as they say."""

    changed = Signal(object)
    # The file has a fault, which the message names. The last good settings stay.
    broken = Signal(str)

    def __init__(self, model_override: str | None = None) -> None:
        """`model_override`, from `--model`, stands in for the setting until that is changed."""
        super().__init__()
        self._model_override = model_override
        self._reload_timer = QTimer(self, singleShot=True, interval=_RELOAD_DELAY_MS)
        self._reload_timer.timeout.connect(self._reload)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(lambda: self._reload_timer.start())
        self._watcher.directoryChanged.connect(lambda: self._reload_timer.start())
        self._watch_file()
        self._saved = load_settings()
        debug.follow_setting(self._saved.debug)

    @property
    def current(self) -> Settings:
        return replace(self._saved, model=self._model_override) if self._model_override else self._saved

    def save(self, **values: object) -> None:
        """Saves all of these settings or, with a UserError, none."""
        saved = save_settings({name: as_text(value) for name, value in values.items()})
        self._adopt(saved, ends_override="model" in values)

    def _reload(self) -> None:
        self._watch_file()
        try:
            saved = load_settings()
        except UserError as error:
            self.broken.emit(describe(error))
        else:
            self._adopt(saved, ends_override=saved.model != self._saved.model)

    def _adopt(self, saved: Settings, ends_override: bool) -> None:
        before = self.current
        self._saved = saved
        if ends_override:
            self._model_override = None
        after = self.current
        if after == before:
            return
        debug.follow_setting(after.debug)  # Before the signal, so that whoever gets it finds the log as it will be.
        for name in DECLARATIONS:
            if getattr(after, name) != getattr(before, name):
                log.debug("The setting %s has changed", NotTyped(name))
        self.changed.emit(after)

    def _watch_file(self) -> None:
        """Watches the file and its nearest folder. A file that has been replaced or made must be watched anew."""
        path = settings_path()
        wanted = set()
        if path.exists():
            wanted.add(str(path))
        for folder in path.parents:
            if folder.exists():
                wanted.add(str(folder))
                break
        watched = {*self._watcher.files(), *self._watcher.directories()}
        for unwanted in watched - wanted:
            self._watcher.removePath(unwanted)
        for missing in wanted - watched:
            self._watcher.addPath(missing)
