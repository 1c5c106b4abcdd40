"""Finds libbrisance, declares its functions, and turns its errors into exceptions."""

import ctypes
import enum
import functools
import os
import sys
from ctypes import POINTER, c_bool, c_char_p, c_double, c_float, c_int, c_size_t, c_uint16
from ctypes import c_uint32, c_uint64, c_void_p
from typing import Any

from brisance import _structs as c

FILE_NAMES = {"win32": "brisance.dll", "darwin": "libbrisance.1.dylib"}

_world = _checkpoint = c_void_p
_error = POINTER(c.brs_error)
_options = POINTER(c.brs_options)
_size = POINTER(c_size_t)

# The result, and then the arguments.
FUNCTIONS: dict[str, list[Any]] = {
    "brs_version": [c_char_p],
    "brs_free": [None, c_void_p],
    "brs_create": [_world, c_char_p, _options, _error],
    "brs_create_from_text": [_world, c_char_p, _options, _error],
    "brs_restore": [_world, c_char_p, _options, _error],
    "brs_restore_bytes": [_world, c_char_p, c_size_t, _options, _error],
    "brs_destroy": [None, _world],
    "brs_step": [c_bool, _world, c_uint32, _error],
    "brs_step_to": [c_bool, _world, c_double, _error],
    "brs_substeps": [c_uint32, _world],
    "brs_time": [c_double, _world],
    "brs_substep_seconds": [c_double, _world],
    "brs_finished": [c_bool, _world],
    "brs_blast": [c_bool, _world, c_char_p, c.vector, c_float, c_float, c_char_p, _error],
    "brs_heat": [c_bool, _world, c_char_p, c.vector, c_float, c_float, _error],
    "brs_tune": [c_bool, _world, c_char_p, c_char_p, _error],
    "brs_spawn": [c_bool, _world, c_char_p, c_char_p, POINTER(c_uint32), _error],
    "brs_edit": [c_bool, _world, c_char_p, c_uint32, c_char_p, _error],
    "brs_remove": [c_bool, _world, c_char_p, c_uint32, _error],
    "brs_fill": [c_bool, _world, c_char_p, c.cells, c.cells, POINTER(c_char_p), c_void_p, _error],
    "brs_drain_events": [c_size_t, _world, POINTER(c.brs_event), c_size_t],
    "brs_get_effects": [c.brs_effects, _world],
    "brs_get_effects_at": [c_bool, _world, c_char_p, c.vector, POINTER(c.brs_effects), _error],
    "brs_lane_name": [c_char_p, _world, c_size_t],
    "brs_get_lane": [c_bool, _world, c_char_p, POINTER(c.brs_lane), _error],
    "brs_get_particles": [c_bool, _world, c_char_p, c_void_p, c_size_t, _size, _error],
    "brs_get_objects": [c_bool, _world, c_void_p, c_size_t, _size, _error],
    "brs_get_bodies": [c_bool, _world, c_void_p, c_size_t, _size, _error],
    "brs_get_body_shapes": [c_bool, _world, c_void_p, c_size_t, _size, _error],
    "brs_sample": [c_bool, _world, c_char_p, c.vector, POINTER(c.brs_point_sample), _error],
    "brs_get_volume": [c_bool, _world, c_char_p, c_int, POINTER(c.brs_volume), _error],
    "brs_get_terrain": [c_bool, _world, c_char_p, POINTER(c.brs_terrain), _error],
    "brs_get_cells": [c_bool, _world, c_char_p, c.cells, c.cells, c_void_p, _error],
    "brs_material_name": [c_char_p, c_uint32],
    "brs_block_name": [c_char_p, _world, c_uint16],
    "brs_hash": [c_bool, _world, POINTER(c_uint64), _error],
    "brs_checksum": [c_bool, _world, POINTER(c_uint64), _error],
    "brs_report": [c_void_p, _world, _error],
    "brs_save": [c_bool, _world, c_char_p, _error],
    "brs_save_bytes": [c_void_p, _world, _size, _error],
    "brs_start_recording": [c_bool, _world, _error],
    "brs_save_recording": [c_bool, _world, c_char_p, _error],
    "brs_reset": [c_bool, _world, _error],
    "brs_checkpoint_create": [_checkpoint, _world, _error],
    "brs_checkpoint_save": [c_bool, _world, _checkpoint, _error],
    "brs_checkpoint_load": [c_bool, _world, _checkpoint, _error],
    "brs_checkpoint_destroy": [None, _checkpoint],
}


class Status(enum.IntEnum):
    """As brs_status."""

    INPUT = 1
    FILE = 2
    MEMORY = 3
    NO_DEVICE = 4
    UNSUPPORTED = 5
    DEVICE = 6
    FAULT = 7
    INTERNAL = 8


class Error(Exception):
    """What the library refused, or what failed in it. Its text is the library's message."""

    def __init__(self, message: str, status: Status = Status.INTERNAL) -> None:
        super().__init__(message)
        self.status = status


@functools.cache
def library() -> ctypes.CDLL:
    path = os.environ.get("BRISANCE_LIBRARY") or FILE_NAMES.get(sys.platform, "libbrisance.so.1")
    try:
        loaded = ctypes.CDLL(path)
        for name, (result, *arguments) in FUNCTIONS.items():
            function = getattr(loaded, name)
            function.restype, function.argtypes = result, arguments
    except (OSError, AttributeError) as cause:
        raise Error(f"{cause}; install this release of Brisance, or name its shared library in "
                    "BRISANCE_LIBRARY", Status.FILE) from cause
    return loaded


def call(name: str, *arguments: object) -> Any:
    """Calls a function whose last argument is a brs_error."""
    error = c.brs_error()
    result = getattr(library(), name)(*arguments, error)
    if not result:
        raise Error(error.message.decode(errors="replace"), Status(error.status))
    return result


def version() -> str:
    """The shared library's."""
    return str(library().brs_version().decode())
