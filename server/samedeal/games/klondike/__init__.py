"""Klondike: seven columns built down in alternating colours, four foundations built up by suit."""
