"""The coach: it judges a player's decisions by what that player could see."""

from .chances import Point
from .explanation import Explanation, explain, obvious_other
from .review import Mistake, Review, review
from .turns import SeenGame, seen_by

__all__ = [
    "Explanation",
    "Mistake",
    "Point",
    "Review",
    "SeenGame",
    "explain",
    "obvious_other",
    "review",
    "seen_by",
]
