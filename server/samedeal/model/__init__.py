"""Games, races, dailies and who sees what: pure, with time as an argument."""
