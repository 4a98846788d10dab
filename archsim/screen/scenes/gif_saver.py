"""Saving the fall as a GIF while the window goes on."""

from concurrent.futures import Future
from threading import Thread

from archsim.base.errors import ArchsimError
from archsim.files.pictures import SavedPicture, save_gif
from archsim.lab.workers.local import local_pool
from archsim.render.films.keepsake import Keepsake, keepsake_gif
from archsim.screen.ui.desktop import open_folder
from archsim.table.live_game import in_background
from archsim.table.moment import Remark


class GifSaver:
    """What one button does: it saves the GIF, and after that it opens its folder."""

    def __init__(self, keepsake: Keepsake) -> None:
        self._keepsake = keepsake
        self._opened: Future[bool] | None = None
        self._trouble = ""
        self.saved: SavedPicture | None = None
        self.thread = Thread()  # not a daemon, so that closing the window does not lose the GIF

    @property
    def working(self) -> bool:
        return self.thread.is_alive()

    @property
    def label(self) -> str:
        return "Saving…" if self.working else "Open folder" if self.saved else "Save GIF"

    @property
    def remark(self) -> Remark:
        if self.working:
            return Remark("Making your GIF. You can play on.")
        if not self.saved:
            return Remark(self._trouble, "bad")
        if self._opened and self._opened.done() and not self._opened.result():
            return Remark(f"No file manager would open. Look in {self.saved.path.parent}", "warn")
        return Remark(f"Saved in {'your Pictures' if self.saved.in_pictures else 'the game’s own'} folder", "good")

    def press(self) -> None:
        if self.working:
            return
        if saved := self.saved:
            self._opened = in_background(lambda: open_folder(saved.path.parent))
        else:
            self.thread = Thread(target=self._save)
            self.thread.start()

    def _save(self) -> None:
        """Another process draws it: the window's sprites and fonts are not safe to share with a thread."""
        try:
            with local_pool(1, None) as pool:
                (content,) = pool.map(keepsake_gif, [self._keepsake])
            self.saved = save_gif(content)
        except (ArchsimError, OSError, MemoryError) as error:
            self._trouble = f"The GIF was not saved. {str(error) or 'Memory ran out.'}"
