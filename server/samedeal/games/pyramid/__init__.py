"""Pyramid: clear seven rows by taking pairs that add up to 13."""
