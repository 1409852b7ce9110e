"""Documents as blocks of tokens to train a language model on, with a label for each token."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tokenizers import Tokenizer

from assistant.lm.runtime import layout
from models.training.trainer import Example

# The label of a token that the model reads, and is not taught to write. torch knows it by this number.
UNSCORED = -100
# The label of a name's first token. The model is taught that some name stands there, but not which.
ANY_NAME = -1


@dataclass(frozen=True)
class Document:
    """A text that starts from nothing, as one in an empty field does."""

    text: str
    # UNSCORED or ANY_NAME, for each position in the text whose character is not to be learned as it stands.
    labels: dict[int, int] = field(default_factory=dict)


def token_blocks(documents: Sequence[Document], tokenizer: Tokenizer, block_tokens: int) -> list[Example]:
    """Packs the documents into whole blocks of so many tokens.

    Each document begins with the primer at position 0, as every context does in the product. transformers takes that
    position for a border, which attention does not cross. What does not fit goes on in the next block, after a primer.
    """
    (primer,) = tokenizer.encode(layout.PRIMER, add_special_tokens=False).ids
    blocks = []
    block = _primed_block(primer)
    for labelled_tokens in _labelled_tokens(documents, tokenizer):
        # The primer is a line break, so the next document's also teaches where this one ends.
        for index, (token, label) in enumerate([*labelled_tokens, (primer, primer)]):
            is_primer = index == len(labelled_tokens)
            if len(block["input_ids"]) == block_tokens:
                blocks.append(block)
                block = _primed_block(primer)
                if is_primer:
                    break
                label = UNSCORED  # It would teach that a text may begin in the middle of a sentence.
            block["input_ids"].append(token)
            block["labels"].append(label)
            block["position_ids"].append(0 if is_primer else block["position_ids"][-1] + 1)
    return blocks


def _primed_block(primer: int) -> Example:
    return {"input_ids": [primer], "labels": [UNSCORED], "position_ids": [0]}


def _labelled_tokens(documents: Sequence[Document], tokenizer: Tokenizer) -> Iterator[list[tuple[int, int]]]:
    """Yields each document's tokens. A token takes the label of its first labelled character, or else is its own."""
    for document in documents:
        encoding = tokenizer.encode(document.text, add_special_tokens=False)
        labelled = []
        for token, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
            labels = (document.labels[position] for position in range(start, end) if position in document.labels)
            labelled.append((token, next(labels, token)))
        yield labelled
