"""The thin layer on the wire: parse, limit, route, and serve the page."""
