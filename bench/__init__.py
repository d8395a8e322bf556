"""Speed and memory, measured over real sockets on loopback. Run with ./run bench."""
