"""A Discord on loopback, for running the real bot process over real sockets."""
