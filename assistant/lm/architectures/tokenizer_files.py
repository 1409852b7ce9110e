"""The part of a language model's export that comes from its tokenizer, and is the same for every architecture."""

import json
import shutil
from pathlib import Path

from tokenizers import Tokenizer

from assistant.english.lexicon import Lexicon
from assistant.errors import UserError
from assistant.lm.architectures.architecture import TOKENIZER_FILE, Checkpoint
from assistant.lm.runtime import layout
from assistant.lm.runtime.word_table import write_word_table


def check_tokenizer(checkpoint: Checkpoint) -> None:
    """Refuses a tokenizer that the runtime cannot use."""
    decoder = checkpoint.tokenizer().get("decoder") or {}
    if decoder.get("type") != "ByteLevel":
        raise UserError(f"{checkpoint.source} has a tokenizer that is not byte-level BPE, which cannot be served.")


def write_tokenizer_files(source: Path, target: Path, vocabulary_size: int) -> int:
    """Writes the tokenizer, each token's text and the word table. Returns the token of `layout.PRIMER`."""
    tokenizer = Tokenizer.from_file(str(source / TOKENIZER_FILE))
    shutil.copyfile(source / TOKENIZER_FILE, target / layout.TOKENIZER)
    token_texts = tokenizer.decode_batch([[token] for token in range(vocabulary_size)])
    (target / layout.TOKEN_TEXTS).write_text(json.dumps(token_texts), encoding="ascii")
    write_word_table(Lexicon(), tokenizer, target)
    return int(tokenizer.encode(layout.PRIMER, add_special_tokens=False).ids[-1])
