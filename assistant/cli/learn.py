"""typing-assistant learn"""

from argparse import Namespace
from pathlib import Path

from assistant.cli.parts import chosen_parts, progress_bar
from assistant.cli.streams import read_input


def run(options: Namespace) -> int:
    texts = {file: read_input(file) for file in options.files}  # A bad file is found before any is learned.
    parts = chosen_parts(options)
    store = parts.store
    known = len(store.counts.words())
    with progress_bar("Learning", sum(map(len, texts.values()))) as bar:
        for file, text in texts.items():
            path = Path(file)
            is_saved = file != "-" and path.is_file()
            if is_saved and store.sightings.has_file(path):
                bar.write(f"Skipped {file}, which has not changed since it was learned.")
                continue
            start = bar.n
            for done in parts.learner.learn(text):
                bar.update(start + done - bar.n)
            if is_saved:
                store.sightings.add_file(path)
    new_words = len(store.counts.words()) - known
    print(f"Learned {new_words:,} new words. A word counts once it has stood in three sentences.")
    return 0
