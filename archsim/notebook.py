"""Showing things as pictures in a notebook."""

import io
from importlib import import_module

SIZE = (640, 400)


class Pictured:
    """Something that `archsim.picture` takes. Jupyter shows it as that picture."""

    def _repr_png_(self) -> bytes:
        from PIL import Image

        # Asked for by name: drawing lies above this layer, and loads pygame only when a picture is wanted.
        pixels = import_module("archsim").picture(self, size=SIZE)
        png = io.BytesIO()
        Image.fromarray(pixels).save(png, "PNG")
        return png.getvalue()
