"""Word lists, suggestions and definitions. Internal."""
