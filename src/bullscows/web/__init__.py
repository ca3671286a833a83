"""The game in a browser: Flask routes over the same modes, coach and store as the terminal."""
