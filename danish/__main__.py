"""`python -m danish` is the `danish` command."""

from danish.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
