"""Rastrum, a renderer for ports of legacy games.

Each call of rastrum.h is a method: `rst_canvas_draw_quads` is `Canvas.draw_quads`, and
`rst_image_create` is `Image.create`. Sizes are filled in, outputs are returned, and a failure
raises `Error`. An array is a list, or a NumPy array such as `Quad.array(n)`, which is not copied.
"""

from ._api import *  # noqa: F403
from ._pictures import from_numpy as from_numpy
from ._pictures import from_pillow as from_pillow
from ._pictures import to_numpy as to_numpy
from ._pictures import to_pillow as to_pillow
from ._runtime import Error as Error
