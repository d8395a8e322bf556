"""The solver of TriPeaks."""
