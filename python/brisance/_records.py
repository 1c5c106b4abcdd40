"""What a world tells."""

import enum
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


class Field(enum.IntEnum):
    """As brs_field."""

    TEMPERATURE = 0
    VELOCITY_X = 1
    VELOCITY_Y = 2
    VELOCITY_Z = 3
    SOOT = 4
    OXYGEN = 5
    DISTANCE = 6


class ParticleState(enum.IntEnum):
    UNLIT = 0
    BURNING = 1
    SPENT = 2
    VENTED = 3
    DIRT = 4
    DEBRIS = 5


@dataclass(frozen=True)
class Event:
    time: float
    system: str
    kind: str
    name: str | None  # of its object
    object: int | None
    position: tuple[float, ...]
    value: float


@dataclass(frozen=True)
class Effects:
    lights: int
    flash: float
    trauma: float


@dataclass(frozen=True)
class Sample:
    push: tuple[float, ...]
    temperature: float


@dataclass(frozen=True, eq=False)
class Volume:
    """Sample (x, y, z) is base + scale * values[z, y, x], and lies at origin + cell * (x, y, z)."""

    values: NDArray[np.float32]
    base: float
    scale: float
    origin: tuple[float, ...]
    cell: float
