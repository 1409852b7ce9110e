"""The writing pad: an editor of our own, with suggestions and a review of the whole text."""
