"""Typing Assistant: suggestions and guarded fixes at the caret, from local models."""
