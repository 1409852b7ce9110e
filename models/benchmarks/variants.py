"""The product's parts under default settings, with none of the user's own words."""

from assistant.engine.assembly import Assembly
from assistant.english.lexicon import Lexicon
from assistant.language.loading import load_model
from assistant.personal.store import PersonalStore
from assistant.storage.settings import Settings


def assemble(model: str, smoothing: str = "interpolation") -> Assembly:
    lexicon = Lexicon()
    loaded = load_model(model, lexicon, lambda progress: None, smoothing)
    return Assembly(Settings(model=model, smoothing=smoothing), lexicon, loaded, PersonalStore(in_memory=True))
