"""The files of an exported T5, shared by the code that writes them and the code that reads them."""

ENCODER = "encoder.onnx"
DECODER = "decoder.onnx"
EMBEDDINGS = "embeddings.npy"
# For each stack and head, the attention's bias by how far a key lies ahead of its query, from the furthest back.
BIASES = "biases.npz"
# The prefix, the start and end tokens, and the decoder's shape.
DETAILS = "details.json"
# A byte-level model has none.
TOKENIZER = "tokenizer.json"
