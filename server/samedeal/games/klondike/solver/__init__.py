"""Klondike, searched without columns: see state.py."""
