"""Anti-aliased drawing. Pillow's shapes are jagged, so they are drawn large and scaled down."""

from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image, ImageDraw

from .fonts import CAP_HEIGHT, EMOJI, font
from .palette import Colour, indexed

Point = tuple[float, float]
Box = tuple[float, float, float, float]


class Sprite(NamedTuple):
    """Palette indices, ready to paste. The edges are blended into one background colour.

    Sprites from a fixed set, such as each card at each size, are cached without limit.
    """

    indices: Image.Image
    mask: Image.Image

    def paste_onto(self, picture: Image.Image, x: float, y: float) -> None:
        """Paste with the centre at this point."""
        width, height = self.indices.size
        picture.paste(self.indices, (int(x - width / 2), int(y - height / 2)), self.mask)


class Canvas:
    """A transparent drawing surface. Coordinates are pixels of the final image."""

    def __init__(self, width: int, height: int, zoom: int = 4) -> None:
        self._zoom = zoom
        self._image = Image.new("RGBA", (width * zoom, height * zoom))
        self._draw = ImageDraw.Draw(self._image)

    def box(self, box: Box, radius: float, colour: Colour, inset: float = 0) -> None:
        """A rounded box, shrunk on every side by `inset`."""
        left, top, right, bottom = box
        (x0, y0), (x1, y1) = self._zoomed(
            [(left + inset, top + inset), (right - inset, bottom - inset)]
        )
        corner = round(max(radius - inset, 0) * self._zoom)
        self._draw.rounded_rectangle((x0, y0, x1 - 1, y1 - 1), corner, colour)

    def circle(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._draw.circle((x * self._zoom, y * self._zoom), radius * self._zoom, colour)

    def polygon(self, points: Iterable[Point], colour: Colour) -> None:
        self._draw.polygon(self._zoomed(points), colour)

    def line(self, points: Iterable[Point], width: float, colour: Colour) -> None:
        self._draw.line(self._zoomed(points), colour, round(width * self._zoom), "curve")

    def text(
        self, x: float, y: float, text: str, size: float, colour: Colour, align: str = "m"
    ) -> None:
        """Write with the capitals centred on `y`, and the left, middle or right at `x`."""
        (origin,) = self._zoomed([(x, y + size * CAP_HEIGHT / 2)])
        self._draw.text(origin, text, colour, font(round(size * self._zoom)), f"{align}s")

    def emoji(self, x: float, y: float, character: str, size: float) -> None:
        """Draw an emoji in colour, centred on this point."""
        (origin,) = self._zoomed([(x, y + size * 0.375)])
        face = font(round(size * self._zoom), EMOJI)
        self._draw.text(origin, character, font=face, anchor="ms", embedded_color=True)

    def add(self, other: "Canvas", x: float, y: float, tilt: float = 0) -> None:
        """Lay another canvas on this one, centred here and turned anticlockwise in degrees."""
        image = other._image.rotate(tilt, expand=True)
        ((left, top),) = self._zoomed([(x, y)])
        self._image.alpha_composite(image, (left - image.width // 2, top - image.height // 2))

    def image(self) -> Image.Image:
        return self._image.reduce(self._zoom)

    def sprite(self, background: Colour) -> Sprite:
        image = self.image()
        flat = Image.alpha_composite(Image.new("RGBA", image.size, background), image)
        mask = image.getchannel("A").point([0] * 32 + [255] * 224, "1")
        return Sprite(indexed(flat), mask)

    def _zoomed(self, points: Iterable[Point]) -> list[tuple[int, int]]:
        return [(round(x * self._zoom), round(y * self._zoom)) for x, y in points]
