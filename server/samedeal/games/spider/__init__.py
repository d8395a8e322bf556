"""Spider: build eight runs from king to ace in ten columns."""
