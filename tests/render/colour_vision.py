"""How colours look to people with each kind of colour blindness."""

from math import dist

# Machado, Oliveira and Fernandes (2009) at full severity, for linear RGB.
VISION = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
# Linear RGB to XYZ, scaled so that white is 1, 1, 1.
_XYZ = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))


def _times(matrix, vector):
    return [min(max(sum(a * b for a, b in zip(row, vector, strict=True)), 0), 1) for row in matrix]


def _xyz(colour, vision):
    shares = [channel / 255 for channel in colour[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares]
    return _times(_XYZ, _times(VISION[vision], linear))


def _lab(colour, vision):
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in _xyz(colour, vision))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def difference(first, second, vision):
    """The CIE76 colour difference: about 2 can just be seen."""
    return dist(_lab(first, vision), _lab(second, vision))


def contrast(first, second, vision="typical"):
    """The WCAG contrast ratio: large text needs 3."""
    dark, light = sorted(_xyz(colour, vision)[1] for colour in (first, second))
    return (light + 0.05) / (dark + 0.05)
