"""The files of an exported language model: the contract between an architecture's export and the runtime."""

# Raise this when an export's files change, or the lexicon that the word table is made from. Exports of another
# format are built again.
FORMAT = 2
# Tokens that the K/V buffers hold, and so also the furthest position.
SLOTS = 512
# The first token of every context. Its K/V are kept in full precision, because attention leans on the first
# token so hard that rounding it costs 0.12 nats everywhere.
PRIMER = "\n"

# The graph from "embeddings", "positions", an additive "mask", "last_slot" and "slots" to "hidden". It has two
# buffers for each layer, the keys and then the values. It reads buffer N as "pastN" and extends it as "presentN".
BODY = "body.onnx"
# The graph from "hidden" to the next token's "probabilities".
HEAD = "head.onnx"
# A row for each token.
EMBEDDINGS = "embeddings.npy"
# The state after the primer: its K/V as "cache", shaped (buffers, heads, 1, width), and its "hidden" state.
PRIMED = "primed.npz"
TOKENIZER = "tokenizer.json"
# A list with the text of each token.
TOKEN_TEXTS = "spellings.json"
