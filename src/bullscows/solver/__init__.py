"""Finding the candidates, and the best guess among them."""
