"""What `import samedeal` offers besides the client. docs/python.md shows each name."""
