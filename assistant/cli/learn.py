"""typing-assistant learn"""

from argparse import Namespace

from assistant.cli.parts import chosen_parts, progress_bar
from assistant.cli.streams import read_input
from assistant.language.ngram.personal import PersonalCounts


def run(options: Namespace) -> int:
    texts = [read_input(file) for file in options.files]  # A bad file is found before any is learned.
    parts = chosen_parts(options)
    counts = PersonalCounts(parts.stored)
    known = len(counts.words())
    with progress_bar("Learning", sum(map(len, texts))) as bar:
        for text in texts:
            start = bar.n
            for done in parts.learner.learn(text):
                bar.update(start + done - bar.n)
    print(f"Learned {len(counts.words()) - known:,} new words. A word counts once it has stood in three sentences.")
    return 0
