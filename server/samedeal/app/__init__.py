"""Puts a node together, and runs it as a process."""
