"""Keeps ratings and statistics up to date with finished games."""

from .service import Standings

__all__ = ["Standings"]
