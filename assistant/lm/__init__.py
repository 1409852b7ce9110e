"""Language models: the store and download, the architectures, the ONNX runtime, and n-grams."""
