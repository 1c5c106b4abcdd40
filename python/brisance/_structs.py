"""The public headers' structs, under their own names."""

from ctypes import Structure, c_char, c_char_p, c_double, c_float, c_int, c_int32, c_size_t
from ctypes import POINTER, c_uint32, c_void_p

vector = c_float * 3
cells = c_int32 * 3


class brs_error(Structure):
    _fields_ = [("status", c_int), ("message", c_char * 1020)]


class brs_options(Structure):
    _fields_ = [("size", c_size_t), ("backend", c_int), ("threads", c_int), ("device", c_char_p),
                ("set", POINTER(c_char_p)), ("vulkan", c_void_p)]


class brs_event(Structure):
    _fields_ = [("time", c_double), ("system", c_char_p), ("kind", c_char_p), ("name", c_char_p),
                ("object", c_int32), ("position", vector), ("value", c_float)]


class brs_effects(Structure):
    _fields_ = [("lights", c_int32), ("flash", c_float), ("trauma", c_float)]


class brs_lane(Structure):
    _fields_ = [("values", c_void_p), ("type", c_int), ("count", c_uint32),
                ("components", c_uint32), ("stride", c_uint32)]


class brs_particle(Structure):
    _fields_ = [("position", vector), ("velocity", vector), ("temperature", c_float),
                ("burnt", c_float), ("object", c_uint32), ("material", c_uint32),
                ("state", c_uint32), ("id", c_uint32)]


class brs_volume(Structure):
    _fields_ = [("values", c_void_p), ("size", cells), ("pitch", cells), ("origin", vector),
                ("cell", c_float), ("base", c_float), ("scale", c_float)]


class brs_terrain(Structure):
    _fields_ = [("size", cells), ("cell", c_float)]


class brs_body(Structure):
    _fields_ = [("object", c_uint32), ("type", c_uint32), ("enabled", c_uint32),
                ("awake", c_uint32), ("mass", c_float), ("position", vector),
                ("rotation", c_float * 4), ("velocity", vector), ("angular_velocity", vector)]


class brs_object(Structure):
    _fields_ = [("object", c_uint32), ("material", c_uint32), ("first", c_uint32), ("count", c_uint32)]


class brs_body_shape(Structure):
    _fields_ = [("object", c_uint32), ("kind", c_uint32), ("center", vector), ("extent", vector),
                ("radius", c_float), ("point_count", c_uint32), ("points", vector * 64)]


class brs_point_sample(Structure):
    _fields_ = [("push", vector), ("temperature", c_float)]
