"""Search, the blind player and the review. It uses only the rules, and runs only in worker processes."""
