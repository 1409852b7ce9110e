"""The recipe for the grammar tagger, which models/tagger.md describes.

`corpus` picks correct sentences and `parse` gives their syntax. `errors` puts a learner's errors into them, each with
the tag that undoes it. `train` tunes the `network` on those, and `export` writes the files that the product reads.
"""
