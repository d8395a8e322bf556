"""Hints and reviews in words. Each sentence says only what the position, or the line from it, shows."""
