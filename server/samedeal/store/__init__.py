"""Redis itself: connections, group commit, pub/sub, scripts, the embedded server and backup."""
