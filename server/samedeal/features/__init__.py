"""One folder for each thing that a player would name. app/features.py lists them in order."""
