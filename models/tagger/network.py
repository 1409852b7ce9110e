"""The tagger's network in torch: a small pretrained encoder, with a layer on top for each kind of tag."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer

from assistant.correction.grammar import tags
from assistant.correction.grammar.pieces import Case
from assistant.correction.grammar.tagger import EMBEDDING_LEVELS

# The Penn Treebank's parts of speech that tell the most about grammar. Any other counts as the first.
_LISTED_PARTS = "CC CD DT IN JJ JJR JJS MD NN NNP NNS PRP PRP$ RB RP TO VB VBD VBG VBN VBP VBZ WDT WP WRB"
PARTS_OF_SPEECH = ("", *_LISTED_PARTS.split())
# A piece of the encoder's vocabulary is kept if the sentences have it this often. That drops a third of them.
LEAST_PIECE_COUNT = 3
# The step between two levels of an embedding, in standard deviations of its values. It suits 16 levels best.
_LEVEL_STEP = 0.335


class Network(torch.nn.Module):
    """The encoder reads pieces with their case. At each token's first piece, `head` scores all the tags."""

    def __init__(self, encoder_name: str, piece_ids: list[int]) -> None:
        """`piece_ids` are the encoder's own ids of the pieces that are kept."""
        super().__init__()
        self.encoder: Any = transformers.BertModel.from_pretrained(
            encoder_name,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",  # On a CPU, it trains 1.7 times as fast as the fused attention.
        )
        embeddings = self.encoder.embeddings
        # They are rounded as they will be shipped, and stay fixed, so the other weights learn to suit them.
        levels, steps = rounded(embeddings.word_embeddings.weight.detach()[piece_ids])
        self.levels = levels
        self.steps = steps
        values = (levels - (EMBEDDING_LEVELS - 1) / 2) * steps[:, None]
        embeddings.word_embeddings = torch.nn.Embedding.from_pretrained(values)  # type: ignore[no-untyped-call]
        for_each_case = embeddings.token_type_embeddings.weight.detach()[:1].repeat(len(Case), 1)
        embeddings.token_type_embeddings = torch.nn.Embedding(len(Case), values.shape[1], _weight=for_each_case)
        self.head_sizes = [len(tags.WORD_TAGS), len(tags.GAP_TAGS), len(PARTS_OF_SPEECH)]
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, sum(self.head_sizes))

    def forward(self, ids: torch.Tensor, cases: torch.Tensor, is_piece: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Returns the scores of the word tags, the gap tags and the parts of speech, at each piece."""
        hidden = self.encoder(input_ids=ids, token_type_ids=cases, attention_mask=is_piece).last_hidden_state
        return tuple(self.head(hidden).float().split(self.head_sizes, dim=-1))


def rounded(embeddings: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns each value's level, and each row's step between levels."""
    steps = embeddings.square().mean(dim=1).sqrt() * _LEVEL_STEP
    levels = (embeddings / steps[:, None] + (EMBEDDING_LEVELS - 1) / 2).round().clamp(0, EMBEDDING_LEVELS - 1)
    return levels, steps


def pruned_vocabulary(encoder_name: str, sentences: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """Returns the encoder's tokenizer without the pieces that the sentences hardly use, and the old ids of the rest."""
    whole = Tokenizer.from_str(transformers.AutoTokenizer.from_pretrained(encoder_name).backend_tokenizer.to_str())
    whole.no_padding()
    whole.no_truncation()
    counts = Counter(piece for encoding in whole.encode_batch(list(sentences)) for piece in encoding.tokens)
    kept = {}
    for piece, piece_id in sorted(whole.get_vocab().items(), key=lambda entry: entry[1]):
        is_one_character = piece.isascii() and len(piece.removeprefix("##")) == 1
        if is_one_character or piece == "[UNK]" or counts[piece] >= LEAST_PIECE_COUNT:
            kept[piece] = piece_id
    description = json.loads(whole.to_str())
    description["model"]["vocab"] = {piece: index for index, piece in enumerate(kept)}
    description |= {"added_tokens": [], "post_processor": None}
    return Tokenizer.from_str(json.dumps(description)), list(kept.values())
