"""MagicaVoxel files by their specification, sharing no code with the product: a reader, a maker of
random ones, and what must hold between a file and its carved copy."""

import io
import itertools
import random
import struct
from dataclasses import dataclass
from typing import Any

Place = tuple[int, ...]
Frame = dict[str, str]
GRAPH = (b"SIZE", b"XYZI", b"nTRN", b"nGRP", b"nSHP")
ROTATIONS = [first | second << 2 | signs << 4
             for first, second in itertools.permutations(range(3), 2) for signs in range(8)]
SAND = bytes.fromhex("dbd0a0")  # as docs/crater.md has it


def word(source: io.BytesIO) -> int:
    return int(struct.unpack("<i", source.read(4))[0])


def dictionary(source: io.BytesIO) -> dict[str, str]:
    texts = [source.read(word(source)).decode("latin-1") for _ in range(2 * word(source))]
    return dict(zip(texts[::2], texts[1::2]))


def moved(point: list[int], frame: Frame) -> list[int]:
    """It works on doubled coordinates, in which the middle of a voxel is whole."""
    bits, shift = int(frame.get("_r", 4)), frame.get("_t", "0 0 0").split()
    columns = bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)
    return [(-1 if bits >> 4 + row & 1 else 1) * point[column] + 2 * int(shift[row])
            for row, column in enumerate(columns)]


@dataclass
class Instance:
    path: list[Any]  # all that the nodes above it say, but for their numbers
    corners: list[Place]
    voxels: list[tuple[Place, int]]


class Vox:
    def __init__(self, file: bytes) -> None:
        assert file[:4] + file[8:12] == b"VOX MAIN" and word(io.BytesIO(file[16:])) == len(file) - 20
        source = io.BytesIO(file[20:])
        self.chunks: list[tuple[bytes, bytes]] = []
        while kind := source.read(4):
            self.chunks.append((kind, source.read(word(source) + word(source))))
        self.sizes = [struct.unpack("<3i", content) for content in self.all_of(b"SIZE")]
        self.models = self.all_of(b"XYZI")
        nodes = [(kind, content) for kind, content in self.chunks if kind in GRAPH[2:]]
        self.nodes = {word(io.BytesIO(content)): (kind, content[4:]) for kind, content in nodes}
        assert len(self.nodes) == len(nodes) and len(self.sizes) == len(self.models)
        self.instances: list[Instance] = []
        self.shown: set[int] = set()
        if self.nodes:
            self.visit(0, [], [])
        else:
            self.show(0, [], [])
        axes = list(zip(*(at for item in self.instances for at in item.corners)))
        self.first = [min(axis) for axis in axes]
        self.size: Place = tuple(max(axis) + 1 - min(axis) for axis in axes)

    def all_of(self, wanted: bytes) -> list[bytes]:
        return [content for kind, content in self.chunks if kind == wanted]

    def show(self, model: int, above: list[Frame], path: list[Any]) -> None:
        size, content = self.sizes[model], self.models[model]
        assert len(content) == 4 + 4 * word(io.BytesIO(content))

        def place(local: list[int]) -> Place:
            point = [2 * (at - side // 2) + 1 for at, side in zip(local, size)]
            for frame in reversed(above):
                point = moved(point, frame)
            return point[0] // 2, point[2] // 2, -(point[1] // 2)

        corners = [place([0, 0, 0]), place([side - 1 for side in size])]
        voxels = [(place(local), index) for *local, index in struct.iter_unpack("4B", content[4:])]
        self.instances.append(Instance(path, corners, voxels))
        self.shown.add(model)

    def visit(self, node: int, above: list[Frame], path: list[Any]) -> None:
        kind, content = self.nodes[node]
        source = io.BytesIO(content)
        path = [*path, kind, dictionary(source)]
        if kind == b"nTRN":
            child, _, layer = word(source), word(source), word(source)
            frames = [dictionary(source) for _ in range(word(source))]
            self.visit(child, [*above, frames[0]], [*path, layer, frames])
        elif kind == b"nGRP":
            for child in [word(source) for _ in range(word(source))]:
                self.visit(child, above, path)
        else:
            shown = [(word(source), dictionary(source)) for _ in range(word(source))]
            self.shown.update(model for model, _ in shown)
            later = [(self.models[model], notes) for model, notes in shown[1:]]
            self.show(shown[0][0], above, [*path, shown[0][1], later])
        assert not source.read()


def check(given: bytes, written: bytes, gone: set[Place], added: set[Place]) -> None:
    """`added` were painted with sand, and then `gone` were blasted."""
    old, new = Vox(given), Vox(written)
    gone, added = ({tuple(a + b for a, b in zip(at, old.first)) for at in places}
                   for places in (gone, added))
    if not added and not any(at in gone for item in old.instances for at, _ in item.voxels):
        assert written == given, "an untouched file differs"
    used = {index for item in old.instances for _, index in item.voxels}
    fresh = [voxel for item in new.instances for voxel in item.voxels if voxel[1] not in used]
    assert sorted(at for at, _ in fresh) == sorted(added - gone), "the new blocks differ"
    kept = [item for item in new.instances if not old.nodes or not item.voxels
            or item.voxels[0][1] in used]
    assert len(kept) == len(old.instances)
    for before, after in zip(old.instances, kept):
        assert after.path[len(after.path) - len(before.path):] == before.path
        assert after.corners == before.corners and (fresh or after.path == before.path)
        assert [voxel for voxel in after.voxels if voxel[1] in used] == [
            (at, index) for at, index in before.voxels if at not in gone and at not in added]
    assert old.shown <= new.shown, "a model is left with no instance"
    skipped = (*GRAPH, b"RGBA") if fresh else GRAPH
    assert ([chunk for chunk in new.chunks if chunk[0] not in skipped] ==
            [chunk for chunk in old.chunks if chunk[0] not in skipped])
    for index in {index for _, index in fresh}:
        palette, at = new.all_of(b"RGBA")[0], 4 * (index - 1)
        assert palette[at:at + 3] == SAND
        assert all(palette[:at] + palette[at + 4:] == was[:at] + was[at + 4:]
                   for was in old.all_of(b"RGBA"))
        assert not any(word(io.BytesIO(content)) == index and b"_glass" in content
                       for content in old.all_of(b"MATL"))


def chunk_of(kind: bytes, *parts: int | bytes | dict[str, str]) -> bytes:
    def encoded(part: int | bytes | dict[str, str]) -> bytes:
        if isinstance(part, dict):
            texts = [text.encode() for pair in part.items() for text in pair]
            return encoded(len(part)) + b"".join(encoded(len(text)) + text for text in texts)
        return struct.pack("<i", part) if isinstance(part, int) else part

    content = b"".join(map(encoded, parts))
    return kind + struct.pack("<ii", len(content), 0) + content


def make(dice: random.Random, form: int, longest: int = 9) -> bytes:
    """Form 0 has no graph and no palette, 1 is as MagicaVoxel writes, and 2 has a turned root. The
    last two share models, shapes and a group among their instances, and have an animation."""
    chunks = []
    for _ in range(3):
        size = [dice.randint(longest // 2, longest) for _ in range(3)]
        listed = [bytes([*at, dice.randint(2, 200)])
                  for at in itertools.product(*map(range, size)) if dice.random() < 0.6]
        chunks += [chunk_of(b"SIZE", *size), chunk_of(b"XYZI", len(listed), *listed)]

    def transform(node: int, child: int, moves: bool = True) -> bytes:
        shift = " ".join(str(dice.randint(-6, 6)) for _ in range(3))
        frame = {"_r": str(dice.choice(ROTATIONS)), "_t": shift} if moves else {}
        notes = {"_name": f"part {node}", "_hidden": str(node % 2)}
        return chunk_of(b"nTRN", node, notes, child, -1, node % 3, 1, frame)

    if form:
        chunks += [
            transform(0, 1, moves=form == 2), chunk_of(b"nGRP", 1, {}, 5, 2, 3, 4, 5, 6),
            transform(2, 10), transform(3, 10), transform(4, 7), transform(5, 7), transform(6, 12),
            chunk_of(b"nGRP", 7, {"_note": "shared"}, 2, 8, 9), transform(8, 11), transform(9, 10),
            chunk_of(b"nSHP", 10, {}, 1, 0, {}), chunk_of(b"nSHP", 11, {}, 1, 1, {}),
            chunk_of(b"nSHP", 12, {}, 2, 2, {"_f": "0"}, 2, {"_f": "1"}),
            chunk_of(b"LAYR", 0, {"_name": "walls"}, -1), chunk_of(b"RGBA", dice.randbytes(1024)),
            chunk_of(b"MATL", 1, {"_type": "_glass"}), chunk_of(b"rCAM", 0, {"_fov": "45"})]
    body = b"".join(chunks)
    return b"VOX " + struct.pack("<i4sii", 200, b"MAIN", 0, len(body)) + body
