"""The writing pad."""
