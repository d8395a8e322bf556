"""Calculation: four foundations count up in steps of 1, 2, 3 and 4, whatever the suit."""
