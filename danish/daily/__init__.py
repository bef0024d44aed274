"""One deal a day, the same for everyone. Knows nothing of Discord."""

from .deals import RULES
from .service import DailyDeals, end_of

__all__ = ["RULES", "DailyDeals", "end_of"]
