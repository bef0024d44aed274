"""What several features show or ask: names, a position, a result, a pager."""
