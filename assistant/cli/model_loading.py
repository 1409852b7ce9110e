"""The loading of the models that a command works with."""

from argparse import Namespace
from dataclasses import replace

from assistant.cli.progress import model_progress
from assistant.lm.loading import load_rewriter, load_with_lexicon
from assistant.lm.ngram.model import Smoothing
from assistant.lm.reference import parse_model, parse_optional_corrector
from assistant.personal.store import PersonalStore
from assistant.service.model_set import ModelSet
from assistant.settings.declarations import DECLARATIONS
from assistant.settings.file import load_settings


def load_chosen_models(options: Namespace) -> ModelSet:
    """Loads the models as the settings have them. An option with a setting's name overrides that setting."""
    overrides = {name: value for name, value in vars(options).items() if name in DECLARATIONS and value is not None}
    settings = replace(load_settings(), **overrides)
    with model_progress(settings.model) as report:
        lexicon, model = load_with_lexicon(parse_model(settings.model), report, Smoothing(settings.smoothing))
    return ModelSet(settings, lexicon, model, PersonalStore())


def with_chosen_corrector(models: ModelSet) -> ModelSet:
    """Adds the model for second opinions, if the settings name one."""
    reference = parse_optional_corrector(models.settings.corrector)
    if reference is None:
        return models
    with model_progress(models.settings.corrector) as report:
        return replace(models, rewrite=load_rewriter(reference, report).rewrite)
