"""The command `learn`, which learns words and phrases from the user's own writing."""

from argparse import Namespace
from pathlib import Path

from tqdm import tqdm

from assistant.cli.model_loading import load_chosen_models
from assistant.cli.progress import progress_bar
from assistant.cli.streams import STANDARD_INPUT, read_input
from assistant.debug import log
from assistant.service.model_set import ModelSet


def run(options: Namespace) -> int:
    texts = {file: read_input(file) for file in options.files}  # A bad file is found before any is learned.
    models = load_chosen_models(options)
    words_before = len(models.store.counts.words())
    total_characters = sum(len(text) for text in texts.values())
    with progress_bar("Learning", total_characters) as bar:
        for file, text in texts.items():
            _learn_file(models, file, text, bar)
    new_words = len(models.store.counts.words()) - words_before
    print(f"Learned {new_words:,} new words. A word counts once it has stood in three sentences.")
    return 0


def _learn_file(models: ModelSet, file: str, text: str, bar: tqdm) -> None:
    """Learns one file's text. Of a file that has grown since it was learned, such as a diary, only the rest counts."""
    learned_files = models.store.learned_files
    path = Path(file)
    is_regular_file = file != STANDARD_INPUT and path.is_file()
    start = learned_files.learned_length(path, text) if is_regular_file else 0
    log.debug("Learning from character %s of %s", start, len(text))
    if start and start == len(text):
        bar.write(f"Skipped {file}, which has not changed since it was learned.")
    done_in_earlier_files = bar.n
    for done_in_this_file in models.learner.learn(text, start):
        bar.update(done_in_earlier_files + done_in_this_file - bar.n)
    if is_regular_file:
        learned_files.note_learned(path, text)
