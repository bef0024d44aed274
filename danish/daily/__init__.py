"""One deal a day, the same for everyone. Knows nothing of Discord."""

from .deals import RULES
from .service import DAILY, Daily, day_of, end_of

__all__ = ["DAILY", "RULES", "Daily", "day_of", "end_of"]
