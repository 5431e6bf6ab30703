"""Everything that is neither Discord nor the terminal. Internal, but for the names in `core.rules`."""
