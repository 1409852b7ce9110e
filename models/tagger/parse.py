"""Prints the syntax of each line of standard input, as JSON lines: python models/tagger/parse.py

It imports nothing of ours, so that spaCy can stay in an environment of its own.
"""

import json
import sys

import spacy

BATCH_SENTENCES = 256


def main() -> None:
    parser = spacy.load("en_core_web_sm", exclude=["ner"])
    for parsed in parser.pipe((line.strip() for line in sys.stdin), batch_size=BATCH_SENTENCES):
        tokens = [[token.idx, token.tag_, token.dep_, token.head.idx, token.lemma_] for token in parsed]
        print(json.dumps({"text": parsed.text, "tokens": tokens}))


if __name__ == "__main__":
    main()
