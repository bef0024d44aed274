"""Pictures: the deck, the table and the rating chart, each as the bytes of a PNG."""
