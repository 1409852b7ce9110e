"""Rules for commas, hyphens, and what stands between two sentences."""
