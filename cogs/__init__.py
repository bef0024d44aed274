"""The slash commands and gateway events. Each parses, calls and leaves the rest to danish.ui."""
