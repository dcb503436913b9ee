"""Images to and from NumPy and Pillow."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._api import Format, Image, ImageDesc, Palette, Renderer, Transfer

if TYPE_CHECKING:
    import PIL.Image

# The type of a pixel's parts, and the shape of one pixel. Other formats have four bytes.
LAYOUTS: dict[Format, tuple[type[Any], tuple[int, ...]]] = {
    Format.INDEX8: (np.uint8, ()),
    Format.ALPHA8: (np.uint8, ()),
    Format.INDEX8_COVERAGE: (np.uint8, (2,)),
    Format.RGB24: (np.uint8, (3,)),
    Format.RGB565: (np.uint16, ()),
    Format.RGB555: (np.uint16, ()),
}
USUAL_FORMATS = {(): Format.INDEX8, (3,): Format.RGB24}


def layout(format: Format) -> tuple[type[Any], tuple[int, ...]]:
    return LAYOUTS.get(format, (np.uint8, (4,)))


def from_numpy(renderer: Renderer, pixels: NDArray[Any], desc: ImageDesc | None = None) -> Image:
    """Creates an image from rows of bytes: indices, RGB or RGBA, by the array's shape.

    `desc` can give a key or another format. Its size and pitch are ignored.
    """
    desc = desc or ImageDesc()
    format = desc.format or USUAL_FORMATS.get(pixels.shape[2:], Format.RGBA8)
    dtype, pixel = layout(format)
    if pixels.ndim < 2 or pixels.shape[2:] != pixel or pixels.dtype != dtype:
        shape = ", ".join(["height", "width", *map(str, pixel)])
        given = f"{pixels.dtype} in shape {pixels.shape}"
        raise ValueError(f"{format.name} needs {dtype.__name__} in shape ({shape}), not {given}")
    height, width = pixels.shape[:2]
    desc = dataclasses.replace(desc, width=width, height=height, format=format, pitch=0)
    return Image.create(renderer, desc, pixels)


def to_numpy(
    image: Image, format: Format = Format.DEFAULT, palette: Palette | None = None
) -> NDArray[Any]:
    """Reads an image, in the format that it was created with unless another is given.

    An indexed image needs `palette` to be read in a colour format.
    """
    desc = image.get_desc()
    format = format or desc.format
    dtype, pixel = layout(format)
    pixels = np.empty((desc.height, desc.width, *pixel), dtype)
    image.read(Transfer(format=format, palette=palette), pixels)
    return pixels


def from_pillow(
    renderer: Renderer, picture: PIL.Image.Image, desc: ImageDesc | None = None
) -> Image:
    """Creates an RGBA image from a picture of any mode.

    With `Format.INDEX8` or `Format.ALPHA8` in `desc`, one of mode P or L keeps its bytes.
    """
    keeps_bytes = desc is not None and desc.format in (Format.INDEX8, Format.ALPHA8)
    return from_numpy(
        renderer, np.asarray(picture if keeps_bytes else picture.convert("RGBA")), desc
    )


def to_pillow(image: Image, palette: Palette | None = None) -> PIL.Image.Image:
    """Reads an image as an RGBA picture, or an alpha image as one of mode L.

    An indexed image needs `palette`.
    """
    import PIL.Image  # Pillow is optional.

    is_alpha = image.get_desc().format == Format.ALPHA8
    return PIL.Image.fromarray(
        to_numpy(image, Format.ALPHA8 if is_alpha else Format.RGBA8, palette)
    )
