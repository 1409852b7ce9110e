"""Fits the guard's model, on right sentences into which simulated writers have put errors.

`texts` draws right sentences, and `writers` puts `typing_errors` into them. `examples` runs the product's search over
the result, with the `thinned` lexicon. `labels` marks which reading of each word is right, and `network` learns that.
`fit` is the command.
"""
