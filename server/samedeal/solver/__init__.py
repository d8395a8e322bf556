"""Search, the blind player and the review. It uses only the rules, and a server runs it only in workers."""
