"""The models in the cache folder: where they lie, and how they are downloaded and exported."""
