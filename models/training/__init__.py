"""Recipes that train models which the product can load."""
