"""The files of an exported model, shared by the code that writes them and the code that reads them."""

# Raise this when the files change, or the lexicon that the word table is made from. Exports of another format
# are built again.
FORMAT = 2
# Tokens that the K/V buffers hold, and so also the furthest position.
SLOTS = 512
# The first token of every context. Its K/V are kept in full precision, because attention leans on the first
# token so hard that rounding it costs 0.12 nats everywhere.
PRIMER = "\n"

BODY = "body.onnx"
HEAD = "head.onnx"
EMBEDDINGS = "embeddings.npy"
PRIMED = "primed.npz"
TOKENIZER = "tokenizer.json"
SPELLINGS = "spellings.json"
MANIFEST = "manifest.json"
