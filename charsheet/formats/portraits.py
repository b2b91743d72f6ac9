"""Pictures: decoded under a size cap and encoded again, so that no uploaded byte is served."""

from io import BytesIO

from PIL import Image, ImageOps

from charsheet.formats.decoding import check_size
from rules.core.refusals import Refusal

MAX_MEGABYTES = 15
MAX_MEGAPIXELS = 64
LONGEST_SIDE = 640
# Enough to read the names on a map.
LONGEST_SIDE_OF_A_HANDOUT = 2400
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")
MEDIA_TYPE = "image/webp"


def read_portrait(content: bytes, lossless: bool = False) -> bytes:
    """Return an uploaded image as a small, upright WebP, or raise a Refusal."""
    return _encode_again(content, LONGEST_SIDE, lossless)


def read_handout(content: bytes) -> bytes:
    """Return an uploaded map or handout as an upright WebP, or raise a Refusal."""
    return _encode_again(content, LONGEST_SIDE_OF_A_HANDOUT, lossless=False)


def _encode_again(content: bytes, longest_side: int, lossless: bool) -> bytes:
    check_size(content, MAX_MEGABYTES)
    too_many_pixels = Refusal("image_too_large", megapixels=MAX_MEGAPIXELS)
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise too_many_pixels
            image.thumbnail((longest_side, longest_side))
            # Phones store a photo sideways, with a tag that says which way is up.
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Refusal:
        raise
    except Image.DecompressionBombError as error:
        raise too_many_pixels from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refusal("not_an_image") from error
    encoded = BytesIO()
    upright.save(encoded, "WEBP", quality=85, lossless=lossless)
    return encoded.getvalue()


def as_jpeg(portrait: bytes) -> bytes:
    """Return a stored portrait as a JPEG, on white where it is transparent."""
    image, encoded = Image.open(BytesIO(portrait)).convert("RGBA"), BytesIO()
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    flat.convert("RGB").save(encoded, "JPEG", quality=85)
    return encoded.getvalue()


def is_same_image(one: bytes, other: bytes) -> bool:
    """Whether two portraits have the same pixels, ignoring the colour of transparent ones."""
    first, second = (
        Image.open(BytesIO(each)).convert("RGBA").convert("RGBa") for each in (one, other)
    )
    return first.size == second.size and first.tobytes() == second.tobytes()
