"""An invasion that is stepped, saved and resumed."""

import os
import uuid
from pathlib import Path
from typing import Any

from . import _convert as convert
from . import _core
from ._enums import Index
from ._locking import Lockable, locked
from ._public import public
from ._values import Error
from ._world import World
from ._zombies import Outbreak, execution, results_of, start
from .typing import PathLike, VectorLike

_CHECKPOINT_FILE = "checkpoint.bin"


def _path(name: str, value: PathLike) -> Path:
    return Path(os.fsdecode(convert.path(name, value)))


def _replace(path: Path, content: bytes) -> None:
    """The old file stays until the new one is whole. The program clears away drafts of this name."""
    draft = path.with_name(f".jostle-{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@public
class Simulation(Lockable):
    """An invasion that you step, save and resume. It takes the same arguments as `zombies`.

    It uses the same checkpoints as the `jostle` program. A resumed run continues bit for bit as the original
    would, and so does a pickle or a copy. Only one thread uses a simulation at a time.
    """

    def __init__(
        self,
        scenario: PathLike | None = None,
        *,
        threads: int = 0,
        index: Index | str = Index.GRID,
        **settings: Any,
    ) -> None:
        super().__init__()
        self._native, self._town = start(scenario, settings, threads, index)
        self._execution = execution(threads, index)

    @staticmethod
    def resume(
        checkpoint: PathLike | bytes, /, *, threads: int = 0, index: Index | str = Index.GRID
    ) -> "Simulation":
        """Resumes a run from a checkpoint: a folder that holds checkpoint.bin, that file, or its bytes.

        Raises `Error` if the checkpoint cannot be read, or is cut off, altered or from a newer release.
        """
        settings = execution(threads, index)
        simulation = Simulation.__new__(Simulation)
        if isinstance(checkpoint, bytes | bytearray | memoryview):
            simulation._load(bytes(checkpoint), settings)
            return simulation
        path = _path("checkpoint", checkpoint)
        path = path / _CHECKPOINT_FILE if path.is_dir() else path
        try:
            simulation._load(path.read_bytes(), settings)
        except OSError as error:
            raise Error(f"{path}: cannot be read: {error.strerror}") from None
        except Error as error:
            raise Error(f"{path}: {error}") from None
        return simulation

    def _load(self, checkpoint: bytes, settings: tuple[int, Index]) -> None:
        Lockable.__init__(self)
        self._native = _core.load_outbreak(checkpoint, *settings)
        self._town, self._execution = self._native.town(), settings

    def __repr__(self) -> str:
        sides = "{humans} humans and {zombies} zombies".format(**self.counts())
        return f"<jostle.Simulation: {sides} at step {self.steps}>"

    # These keys are the format of a pickle, which every later release must read.

    @locked
    def __getstate__(self) -> dict[str, Any]:
        return {
            "checkpoint": self.checkpoint(),
            "threads": self._execution[0],
            "index": str(self._execution[1]),
            "attributes": self._attributes_but("_native", "_town", "_execution"),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._load(state["checkpoint"], execution(state["threads"], state["index"]))
        vars(self).update(state["attributes"])

    @locked
    def step(self) -> None:
        """Advances by one time step, even if the run is finished."""
        self._native.step()

    @locked
    def run(self, steps: int | None = None) -> None:
        """Steps until the run is finished, or for at most `steps` more.

        After Ctrl-C, you can still save the run or continue it.
        """
        self._native.run(None if steps is None else convert.natural("steps", steps))

    @property
    @locked
    def is_finished(self) -> bool:
        """Whether the outcome is decided, or the run has taken the scenario's `steps`."""
        return self._native.is_finished()

    @property
    @locked
    def steps(self) -> int:
        """The number of steps taken so far."""
        return self._native.steps()

    @property
    @locked
    def time(self) -> float:
        """The simulated time so far, in seconds."""
        return self._native.time()

    @locked
    def set_step_limit(self, steps: int, /) -> None:
        """Changes the scenario's `steps`, which can take a finished run further."""
        self._native.set_step_limit(convert.natural("steps", steps))

    @locked
    def drop_zombies(self, position: VectorLike, count: int = 1) -> int:
        """Adds zombies in the free places nearest to `position`, and returns how many found room.

        Raises `Error` if that is outside the city, or for more than `limits.MAX_DROP`.
        """
        return self._native.drop_zombies(
            convert.vector("position", position), convert.natural("count", count)
        )

    @locked
    def counts(self) -> dict[str, int]:
        """The present numbers of humans, zombies, destroyed, bitten, immune and escaped."""
        return self._native.counts()

    @locked
    def hash(self) -> int:
        """A digest of the current state."""
        return self._native.hash()

    @locked
    def results(self) -> Outbreak:
        """The results so far, as `zombies` returns them.

        In a resumed run, the `town` has only its outlines, bounds and projection.
        """
        return results_of(self._native, self._town)

    @locked
    def world(self) -> World:
        """A copy of the bodies and walls, to search or to plot.

        A body's tag is its row in the table of agents.
        """
        world = World(threads=self._execution[0], index=self._execution[1])
        world.restore(self._native.world())
        return world

    @locked
    def checkpoint(self) -> bytes:
        """The whole run so far as bytes, including its map. Every later release can resume them."""
        return self._native.checkpoint()

    def write_checkpoint(self, folder: PathLike, /) -> None:
        """Writes checkpoint.bin in `folder`, for `resume` or `jostle zombies --resume`.

        It makes the folder if necessary. An earlier checkpoint is replaced only once the new one is complete.
        """
        path = _path("folder", folder)
        path.mkdir(parents=True, exist_ok=True)
        _replace(path / _CHECKPOINT_FILE, self.checkpoint())
