"""Showing things as pictures in a notebook."""

import io

SIZE = (640, 400)


class Pictured:
    """Something that `archsim.picture` takes. Jupyter shows it as that picture."""

    def _repr_png_(self) -> bytes:
        from PIL import Image

        from archsim.render.picture import picture  # drawing lies above this layer; the import check lists this

        pixels = picture(self, size=SIZE)  # type: ignore[arg-type]
        png = io.BytesIO()
        Image.fromarray(pixels).save(png, "PNG")
        return png.getvalue()
