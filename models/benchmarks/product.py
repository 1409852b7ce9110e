"""The product's parts under default settings, with none of the user's own words."""

from assistant.english.lexicon import Lexicon
from assistant.lm.loading import load_model
from assistant.personal.store import PersonalStore
from assistant.service.model_set import ModelSet
from assistant.settings.declarations import Settings


def assemble(model: str, smoothing: str = "interpolation") -> ModelSet:
    lexicon = Lexicon()
    loaded = load_model(model, lexicon, lambda progress: None, smoothing)
    return ModelSet(Settings(model=model, smoothing=smoothing), lexicon, loaded, PersonalStore(in_memory=True))
