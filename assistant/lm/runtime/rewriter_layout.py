"""The files of an exported corrector: the contract between an architecture's export and the `Rewriter`."""

# The graph from "embeddings" and "bias" to the keys and values that the decoder reads: "source0" and so on.
ENCODER = "encoder.onnx"
# The graph from "embeddings", "bias", "sourceN" and its own cache, "pastN", to "logits" and "presentN".
DECODER = "decoder.onnx"
EMBEDDINGS = "embeddings.npy"
# For each stack and head, the attention's bias by how far a key lies ahead of its query, from the furthest back.
BIASES = "biases.npz"
# The prefix, the start and end tokens, and the shape of the decoder's empty cache.
DETAILS = "details.json"
# A byte-level model has none.
TOKENIZER = "tokenizer.json"
