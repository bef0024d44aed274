"""What only a server's managers can change."""
