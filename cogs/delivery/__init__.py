"""Getting things to Discord in time and within its limits. It knows no game."""
