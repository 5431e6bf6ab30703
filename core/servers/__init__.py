"""What both games need of a server: who may do what, its own words, and its members. Internal."""
