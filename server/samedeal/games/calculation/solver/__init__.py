"""Calculation, searched by giving each card its final place on a foundation: see state.py."""
