"""The computers' names and faces, which tell two of one level apart."""

from collections.abc import Collection

FACES = {
    "Pip": "🦊",
    "Olive": "🦉",
    "Bruno": "🐻",
    "Mimi": "🐱",
    "Otto": "🐙",
    "Ziggy": "🦓",
    "Coco": "🐵",
    "Lulu": "🐰",
    "Rex": "🦖",
    "Bao": "🐼",
    "Kiki": "🐨",
    "Ugo": "🐸",
    "Nala": "🦁",
    "Pino": "🐧",
    "Fifi": "🐩",
    "Taro": "🐢",
}


def free_name(taken: Collection[str]) -> str:
    """The first name that nobody at the table has, in any case."""
    folded = {name.casefold() for name in taken}
    return next((name for name in FACES if name.casefold() not in folded), "")
