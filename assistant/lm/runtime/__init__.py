"""Runs exported models with onnxruntime: the neural language model, and the rewriter for second opinions."""
