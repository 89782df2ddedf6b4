"""An uploaded logo is drawn afresh, so that nothing of the file but its pixels is ever served."""

# English only: staff upload the logo.

import struct
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageMath, ImageOps

FORMATS = ("PNG", "JPEG", "WEBP")
LARGEST_FILE = 2**20
LONGEST_SIDE = 2048
# Enough for a link preview, and for an icon on a home screen.
SIDE = 256
LIMITS = f"A PNG, JPEG or WebP of up to 1 MB and {LONGEST_SIDE:,} pixels a side."
# Pillow lets through whatever reading or rewriting a damaged block happens to raise.
BAD_EXIF = (struct.error, SyntaxError, ValueError, TypeError, AttributeError, ArithmeticError)


class LogoError(Exception):
    """Its text is a sentence for whoever sent the file."""


def redraw(upload: bytes) -> bytes:
    """As a square PNG, with clear margins where the picture is not square."""
    if len(upload) > LARGEST_FILE:
        raise LogoError("That file is over 1 MB.")
    too_large = LogoError(f"That picture is over {LONGEST_SIDE:,} pixels a side.")
    try:
        # Opening reads only the header, so a huge picture is refused before it is unpacked.
        with Image.open(BytesIO(upload), formats=FORMATS) as opened:
            if max(opened.size) > LONGEST_SIDE:
                raise too_large
            opened.load()
            # A picture whose EXIF is damaged is still whole, and is taken as it lies.
            with suppress(*BAD_EXIF):
                ImageOps.exif_transpose(opened, in_place=True)
            picture = _in_colour(opened)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise LogoError("That is not a PNG, JPEG or WebP picture, or it is damaged.") from None
    width, height = (max(each * SIDE // max(picture.size), 1) for each in picture.size)
    square, file = Image.new("RGBA", (SIDE, SIDE)), BytesIO()
    square.paste(picture.resize((width, height)), ((SIDE - width) // 2, (SIDE - height) // 2))
    square.save(file, "PNG")
    return file.getvalue()


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.mode != "I;16":
        return picture.convert("RGBA")
    # Pillow would cut 16-bit greys off at 255, where they must be scaled down.
    deep, clear = picture.convert("I"), picture.info.get("transparency", -1)
    grey = deep.point(lambda level: level / 257).convert("L")
    alpha = ImageMath.lambda_eval(lambda each: (each["deep"] != clear) * 255, deep=deep)
    return Image.merge("RGBA", (grey, grey, grey, alpha.convert("L")))
