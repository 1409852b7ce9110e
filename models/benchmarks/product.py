"""The product as the benchmarks measure it: under default settings, with none of the user's own words."""

from dataclasses import replace

from assistant.english.lexicon import Lexicon
from assistant.lm.loading import load_model
from assistant.lm.reference import parse_model
from assistant.personal.store import PersonalStore
from assistant.service.model_set import ModelSet
from assistant.settings.declarations import Settings


def default_model_set(model: str) -> ModelSet:
    """Loads the named model afresh, so that it shares no cache with another."""
    lexicon = Lexicon()
    loaded = load_model(parse_model(model), lexicon)
    return ModelSet(Settings(model=model), lexicon, loaded, PersonalStore(in_memory=True))


def in_style(models: ModelSet, style: str) -> ModelSet:
    """The same models, with another value of the setting `style`."""
    return replace(models, settings=replace(models.settings, style=style))
