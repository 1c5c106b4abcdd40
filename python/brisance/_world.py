"""Worlds and their checkpoints. Each method is the C function of its name, less `brs_`."""

import ctypes
import itertools
import json
import threading
import weakref
from collections.abc import Mapping, Sequence
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brisance import _arguments as given
from brisance import _structs as c
from brisance._arguments import Backend, Path
from brisance._library import call, library
from brisance._records import Effects, Event, Field, Sample, Volume

LANE_TYPES = [np.float32, np.int32, np.uint32, np.uint32]  # by brs_lane_type
WORD_BYTES = 4
EVENTS_A_CALL = 256
MOST_CELLS = 1 << 24  # of a box


class _Handle:
    """Owns something of the library's, which goes with the last reference to this."""

    def __init__(self, address: int, destroy: str, turn: threading.RLock) -> None:
        def release() -> None:
            with turn:  # the collector may run on any thread
                getattr(library(), destroy)(ctypes.c_void_p(address))

        self._as_parameter_ = ctypes.c_void_p(address)
        weakref.finalize(self, release).atexit = False  # a daemon thread may still be stepping


class _Memory:
    """Shows NumPy a world's memory, read-only, and keeps the world for as long as it is looked at."""

    def __init__(self, owner: _Handle, address: int, kind: Any, shape: Sequence[int],
                 pitches: Sequence[int]) -> None:
        self.owner = owner
        self.__array_interface__ = {
            "version": 3, "data": (address, True), "typestr": np.dtype(kind).str,
            "shape": tuple(shape), "strides": tuple(WORD_BYTES * pitch for pitch in pitches)}


class Checkpoint:
    """A copy of one world's state, from World.checkpoint()."""

    def __init__(self, world: "World") -> None:
        self._world = world
        self._handle = _Handle(world._call("brs_checkpoint_create"), "brs_checkpoint_destroy",
                               world._turn)

    def save(self) -> None:
        self._world._call("brs_checkpoint_save", self._handle)

    def load(self) -> None:
        self._world._call("brs_checkpoint_load", self._handle)


class World:
    """Calls on one world take turns. Other threads run while it steps."""

    _handle: _Handle | None

    def __init__(self, scene: Path | Mapping[str, object], *, backend: Backend = "ref",
                 threads: int = 0, device: str | None = None,
                 set: Mapping[str, object] | None = None) -> None:
        """From a file, a stock scene's name, or a scene's keys. `set` changes keys by their paths."""
        options = given.options(backend, threads, device, set)
        if isinstance(scene, Mapping):
            self._open("brs_create_from_text", given.keys(dict(scene)).encode(), options)
        else:
            self._open("brs_create", given.text(scene), options)

    @classmethod
    def restore(cls, snapshot: Path | bytes, *, backend: Backend = "ref", threads: int = 0,
                device: str | None = None) -> Self:
        world = cls.__new__(cls)
        options = given.options(backend, threads, device, None)
        if isinstance(snapshot, bytes):
            world._open("brs_restore_bytes", snapshot, len(snapshot), options)
        else:
            world._open("brs_restore", given.text(snapshot), options)
        return world

    def close(self) -> None:
        """Its memory goes at once, or else with the last array that looks into it."""
        self._handle = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self, function: str, *arguments: object) -> None:
        self._turn = threading.RLock()
        self._handle = _Handle(call(function, *arguments), "brs_destroy", self._turn)

    @property
    def _alive(self) -> _Handle:
        if self._handle is None:
            raise ValueError("the world is closed")
        return self._handle

    def _call(self, function: str, *arguments: object) -> Any:
        with self._turn:
            return call(function, self._alive, *arguments)

    def _ask(self, function: str, *arguments: object) -> Any:
        """For the functions that cannot fail."""
        with self._turn:
            return getattr(library(), function)(self._alive, *arguments)

    # Time.

    def step(self, substeps: int = 1) -> None:
        self._call("brs_step", given.whole(substeps, np.uint32, "substeps"))

    def step_to(self, seconds: float) -> None:
        self._call("brs_step_to", seconds)

    @property
    def substeps(self) -> int:
        return int(self._ask("brs_substeps"))

    @property
    def time(self) -> float:
        return float(self._ask("brs_time"))

    @property
    def substep_seconds(self) -> float:
        return float(self._ask("brs_substep_seconds"))

    @property
    def finished(self) -> bool:
        return bool(self._ask("brs_finished"))

    # Commands. Further keyword arguments are the keys that the system's page lists.

    def blast(self, position: ArrayLike, radius: float, strength: float, *,
              system: str | None = None, **keys: object) -> None:
        self._call("brs_blast", given.text(system), given.position(position), radius, strength,
                   given.keys(keys).encode() if keys else None)

    def heat(self, position: ArrayLike, radius: float, kelvin: float, *,
             system: str | None = None) -> None:
        self._call("brs_heat", given.text(system), given.position(position), radius, kelvin)

    def tune(self, *, system: str | None = None, **keys: object) -> None:
        self._call("brs_tune", given.text(system), given.keys(keys).encode())

    def spawn(self, *, system: str | None = None, **keys: object) -> int:
        number = ctypes.c_uint32()
        self._call("brs_spawn", given.text(system), given.keys(keys).encode(), number)
        return number.value

    def edit(self, number: SupportsIndex, *, system: str | None = None, **keys: object) -> None:
        self._call("brs_edit", given.text(system), given.whole(number, np.uint32, "the object"),
                   given.keys(keys).encode())

    def remove(self, number: SupportsIndex, *, system: str | None = None) -> None:
        self._call("brs_remove", given.text(system), given.whole(number, np.uint32, "the object"))

    def fill(self, corner: ArrayLike, cells: ArrayLike, names: Sequence[str], *,
             system: str | None = None) -> None:
        """cells[z, y, x], or cells[y, x], is an index into `names`."""
        wide = np.asarray(cells)
        narrow = np.ascontiguousarray(wide, np.uint16)
        if not np.array_equal(wide, narrow):
            raise ValueError("cells must be indices into names")
        self._call("brs_fill", given.text(system), given.cells(corner, "corner", 0),
                   given.cells(narrow.shape[::-1], "the size of cells", 1), given.texts(names),
                   narrow.ctypes.data)

    # Reading.

    def drain_events(self) -> list[Event]:
        events: list[Event] = []
        room = (c.brs_event * EVENTS_A_CALL)()
        while count := self._ask("brs_drain_events", room, len(room)):
            events += [Event(got.time, got.system.decode(), got.kind.decode(),
                             got.name and got.name.decode(), got.object if got.object >= 0 else None,
                             tuple(got.position), got.value) for got in room[:count]]
        return events

    def effects(self, at: ArrayLike | None = None, *, system: str | None = None) -> Effects:
        felt = self._ask("brs_get_effects")
        if at is not None:
            self._call("brs_get_effects_at", given.text(system), given.position(at), felt)
        return Effects(felt.lights, felt.flash, felt.trauma)

    def sample(self, position: ArrayLike, *, system: str | None = None) -> Sample:
        got = c.brs_point_sample()
        self._call("brs_sample", given.text(system), given.position(position), got)
        return Sample(tuple(got.push), got.temperature)

    def lane_names(self) -> list[str]:
        names = (self._ask("brs_lane_name", index) for index in itertools.count())
        return [name.decode() for name in itertools.takewhile(bool, names)]

    def lane(self, name: str) -> NDArray[Any]:
        """A view, as [component, element]. It is valid until the world next changes."""
        got = c.brs_lane()
        self._call("brs_get_lane", given.text(name), got)
        return np.asarray(_Memory(self._alive, got.values, LANE_TYPES[got.type],
                                  (got.components, got.count), (got.stride, 1)))

    def volume(self, field: Field, *, system: str | None = None) -> Volume:
        """Its values are a view, valid until the world next changes."""
        got = c.brs_volume()
        self._call("brs_get_volume", given.text(system), Field(field), got)
        values = _Memory(self._alive, got.values, np.float32, got.size[::-1], got.pitch[::-1])
        return Volume(np.asarray(values), got.base, got.scale, tuple(got.origin), got.cell)

    def particles(self, *, system: str | None = None) -> NDArray[np.void]:
        """Records with the members of brs_particle."""
        return self._list(c.brs_particle, "brs_get_particles", given.text(system))

    def objects(self) -> NDArray[np.void]:
        """Records with the members of brs_object."""
        return self._list(c.brs_object, "brs_get_objects")

    def bodies(self) -> NDArray[np.void]:
        """Records with the members of brs_body."""
        return self._list(c.brs_body, "brs_get_bodies")

    def body_shapes(self) -> NDArray[np.void]:
        """Records with the members of brs_body_shape."""
        return self._list(c.brs_body_shape, "brs_get_body_shapes")

    def _list(self, record: Any, function: str, *arguments: object) -> NDArray[np.void]:
        count = ctypes.c_size_t()
        with self._turn:
            self._call(function, *arguments, None, 0, count)
            records: NDArray[np.void] = np.zeros(count.value, record)
            self._call(function, *arguments, records.ctypes.data, len(records), count)
        return records

    def cells(self, corner: ArrayLike = (0, 0, 0), size: ArrayLike | None = None, *,
              system: str | None = None) -> NDArray[np.uint16]:
        """A box of the terrain, as [z, y, x]. With no size, it has the whole terrain's."""
        terrain = c.brs_terrain()
        self._call("brs_get_terrain", given.text(system), terrain)
        box = terrain.size if size is None else given.cells(size, "size", 1)
        if min(box) < 1 or box[0] * box[1] * box[2] > MOST_CELLS:
            raise ValueError(f"the box's size is {box[:]}; expected 1 to {MOST_CELLS} cells")
        cells = np.zeros(box[::-1], np.uint16)
        self._call("brs_get_cells", given.text(system), given.cells(corner, "corner", 0), box,
                   cells.ctypes.data)
        return cells

    def block_name(self, block: SupportsIndex) -> str | None:
        name = self._ask("brs_block_name", given.whole(block, np.uint16, "block"))
        return name.decode() if name else None

    @staticmethod
    def material_name(material: SupportsIndex) -> str | None:
        name = library().brs_material_name(given.whole(material, np.uint32, "material"))
        return name.decode() if name else None

    def hash(self) -> int:
        return self._digest("brs_hash")

    def checksum(self) -> int:
        return self._digest("brs_checksum")

    def _digest(self, function: str) -> int:
        digest = ctypes.c_uint64()
        self._call(function, digest)
        return digest.value

    def report(self) -> dict[str, Any]:
        return dict(json.loads(_take(self._call("brs_report"), -1)))

    # Saving, and going back.

    def save(self, path: Path) -> None:
        self._call("brs_save", given.text(path))

    def save_bytes(self) -> bytes:
        size = ctypes.c_size_t()
        return _take(self._call("brs_save_bytes", size), size.value)

    def start_recording(self) -> None:
        self._call("brs_start_recording")

    def save_recording(self, path: Path) -> None:
        self._call("brs_save_recording", given.text(path))

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self)

    def reset(self) -> None:
        self._call("brs_reset")


def _take(address: int, size: int) -> bytes:
    """A size of -1 reads up to a NUL."""
    try:
        return ctypes.string_at(address, size)
    finally:
        library().brs_free(address)
