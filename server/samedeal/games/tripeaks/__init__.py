"""TriPeaks: clear three peaks onto the waste, one rank up or down at a time."""
