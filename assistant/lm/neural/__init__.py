"""The neural language model: fetched and exported in a child process, served by onnxruntime."""
