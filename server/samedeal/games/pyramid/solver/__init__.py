"""The solver of Pyramid."""
