"""/rules, and the menus that change a table's rules."""
