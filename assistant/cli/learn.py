"""typing-assistant learn"""

from argparse import Namespace
from pathlib import Path

from tqdm import tqdm

from assistant.cli.parts import chosen_parts, progress_bar
from assistant.cli.streams import read_input
from assistant.service.model_set import ModelSet


def run(options: Namespace) -> int:
    texts = {file: read_input(file) for file in options.files}  # A bad file is found before any is learned.
    parts = chosen_parts(options)
    store = parts.store
    known = len(store.counts.words())
    with progress_bar("Learning", sum(map(len, texts.values()))) as bar:
        for file, text in texts.items():
            _learn_file(parts, file, text, bar)
    new_words = len(store.counts.words()) - known
    print(f"Learned {new_words:,} new words. A word counts once it has stood in three sentences.")
    return 0


def _learn_file(parts: ModelSet, file: str, text: str, bar: tqdm) -> None:
    """Of a file that has grown since it was learned, such as a diary, only the new part counts."""
    sightings = parts.store.sightings
    path = Path(file)
    is_saved = file != "-" and path.is_file()
    start = sightings.learned_length(path, text) if is_saved else 0
    if start and start == len(text):
        bar.write(f"Skipped {file}, which has not changed since it was learned.")
    earlier = bar.n
    for done in parts.learner.learn(text, start):
        bar.update(earlier + done - bar.n)
    if is_saved:
        sightings.note_learned(path, text)
