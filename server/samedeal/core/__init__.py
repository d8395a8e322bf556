"""What every feature stands on: games, players, visibility, timers and feeds. It knows no feature."""
