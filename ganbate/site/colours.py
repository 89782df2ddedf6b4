"""An accent is text on the dark theme, and a button under dark text. It must suit both. Pure."""

from colorsys import hls_to_rgb, rgb_to_hls

# `--raised` in site.css, the lightest of the dark colours that an accent meets.
BACKGROUND = "#222e38"
# What WCAG asks of ordinary text.
LEAST_CONTRAST = 4.5
# Any lighter, and a link would look like the words around it.
MOST_LIGHTNESS = 0.8


def readable(colour: str) -> str:
    """The nearest shade of the same hue that can be read. Both are written as `#rrggbb`."""
    hue, lightness, saturation = rgb_to_hls(*_channels(colour))
    lightness = min(lightness, MOST_LIGHTNESS)
    while True:
        channels = hls_to_rgb(hue, lightness, saturation)
        shade = "#" + bytes(round(255 * each) for each in channels).hex()
        if contrast(shade, BACKGROUND) >= LEAST_CONTRAST:
            return shade
        lightness += 0.01


def contrast(light: str, dark: str) -> float:
    return (_luminance(light) + 0.05) / (_luminance(dark) + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else float(((each + 0.055) / 1.055) ** 2.4)
        for each in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _channels(colour: str) -> list[float]:
    return [each / 255 for each in bytes.fromhex(colour.removeprefix("#"))]
