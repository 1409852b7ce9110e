"""The desktop back ends, and the helper process that they run in."""
