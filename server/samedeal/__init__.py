"""A solitaire server where everyone plays the same deal."""
