from io import BytesIO

import pytest
from PIL import ExifTags, Image

from charsheet.formats.portraits import read_portrait
from rules.core.refusals import Refusal


def picture(size=(40, 20), kind="PNG", mode="RGB", **options):
    saved = BytesIO()
    Image.new(mode, size).save(saved, kind, **options)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "RGBA"), ("PNG", "P"), ("PNG", "I;16"), ("JPEG", "CMYK"), ("GIF", "P"), ("BMP", "1")],
)
def test_usual_images_become_a_small_webp(kind, mode):
    image = Image.open(BytesIO(read_portrait(picture((1280, 640), kind, mode))))
    assert (image.format, image.size) == ("WEBP", (640, 320))


def test_a_phone_photo_is_turned_upright_and_loses_its_tags():
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    tags[ExifTags.Base.Artist] = "someone"
    image = Image.open(BytesIO(read_portrait(picture(kind="JPEG", exif=tags))))
    assert (image.size, dict(image.getexif())) == ((20, 40), {})


@pytest.mark.parametrize("content", [b"", b"<svg/>", picture((900, 900))[:200]], ids=len)
def test_what_is_no_image_is_refused(content):
    with pytest.raises(Refusal, match="not_an_image"):
        read_portrait(content)


def test_the_limits_are_checked_before_decoding():
    with pytest.raises(Refusal, match="image_too_large"):
        read_portrait(picture((9000, 8000), mode="1"))
    with pytest.raises(Refusal, match="file_too_large"):
        read_portrait(bytes(15 * 2**20 + 1))
