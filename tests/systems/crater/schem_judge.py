"""Sponge schematics by their specification, sharing no code with the product: a reader, a maker of
random ones, and what must hold between a file and its carved copy."""

import gzip
import io
import itertools
import math
import random
import struct
from typing import Any

Place = tuple[int, ...]
Tag = tuple[int, Any]  # a type and its value; a list's value is the type and values of its items
Compound = dict[str, Tag]

BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, BYTES, STRING, LIST, COMPOUND, INTS, LONGS = range(1, 13)
SCALARS = {BYTE: "b", SHORT: "h", INT: "i", LONG: "q", FLOAT: "f", DOUBLE: "d"}
ARRAYS = {BYTES: "B", INTS: "i", LONGS: "q"}
AIRS = ("minecraft:air", "minecraft:cave_air", "minecraft:void_air")


def take(source: io.BytesIO, form: str) -> list[Any]:
    return list(struct.unpack(">" + form, source.read(struct.calcsize(">" + form))))


def read_value(source: io.BytesIO, kind: int) -> Any:
    if kind in SCALARS:
        return take(source, SCALARS[kind])[0]
    if kind in ARRAYS:
        return take(source, f"{take(source, 'i')[0]}{ARRAYS[kind]}")
    if kind == STRING:
        return source.read(take(source, "H")[0]).decode("latin-1")
    if kind == LIST:
        items, count = take(source, "bi")
        return items, [read_value(source, items) for _ in range(count)]
    assert kind == COMPOUND
    members: Compound = {}
    while inner := take(source, "b")[0]:
        name = read_value(source, STRING)
        assert name not in members, f"{name} is repeated"
        members[name] = inner, read_value(source, inner)
    return members


def packed(kind: int, value: Any) -> bytes:
    if kind in SCALARS:
        return struct.pack(">" + SCALARS[kind], value)
    if kind in ARRAYS:
        return struct.pack(f">i{len(value)}{ARRAYS[kind]}", len(value), *value)
    if kind == STRING:
        return struct.pack(">H", len(value)) + str(value).encode("latin-1")
    if kind == LIST:
        items = b"".join(packed(value[0], item) for item in value[1])
        return struct.pack(">bi", value[0], len(value[1])) + items
    return b"".join(bytes([inner]) + packed(STRING, name) + packed(inner, member)
                    for name, (inner, member) in value.items()) + b"\0"


class Schematic:
    def __init__(self, file: bytes) -> None:
        source = io.BytesIO(gzip.decompress(file) + b"\0")
        self.whole: Compound = read_value(source, COMPOUND)
        assert not source.read()
        root: Compound = next(iter(self.whole.values()))[1]
        self.top: Compound = root["Schematic"][1] if "Schematic" in root else root
        self.version: int = self.top["Version"][1]
        self.holder: Compound = self.top["Blocks"][1] if self.version == 3 else self.top
        self.data_name = "Data" if self.version == 3 else "BlockData"
        self.block_entities_name = "TileEntities" if self.version == 1 else "BlockEntities"
        self.size: Place = self.top["Width"][1], self.top["Height"][1], self.top["Length"][1]
        names = {index: name for name, (_, index) in self.holder["Palette"][1].items()}
        indices, value, shift = [], 0, 0
        for byte in self.holder[self.data_name][1]:
            value, shift = value | (byte & 127) << shift, shift + 7
            if byte < 128:
                indices.append(value)
                value = shift = 0
        self.blocks: dict[Place, str] = {
            at: names[index] for at, index in zip(places_in(self.size), indices, strict=True)}

    def entity_origin(self) -> list[int]:
        """WorldEdit's older files give an entity's place in the world."""
        by_world_edit = "WEOffsetX" in self.top.get("Metadata", (COMPOUND, {}))[1]
        return list(self.top["Offset"][1]) if self.version < 3 and by_world_edit else [0, 0, 0]

    def block_entities(self) -> list[Compound]:
        return list(self.holder.get(self.block_entities_name, (LIST, (0, [])))[1][1])

    def entities(self) -> list[Compound]:
        return list(self.top.get("Entities", (LIST, (0, [])))[1][1])


def places_in(size: Place) -> list[Place]:
    return [(x, y, z) for y, z, x in itertools.product(*map(range, (size[1], size[2], size[0])))]


def check(given: bytes, written: bytes, gone: set[Place], added: set[Place]) -> None:
    """`added` were painted with gold, and then `gone` were blasted."""
    old, new = Schematic(given), Schematic(written)
    expected = dict(old.blocks) | dict.fromkeys(added, "minecraft:gold_block")
    expected |= {at: AIRS[0] for at in gone if expected[at] not in AIRS}
    expected |= {at: old.blocks[at] for at in gone if old.blocks[at] in AIRS}
    assert new.blocks == expected, "the blocks differ"
    lost = {at for at, name in old.blocks.items() if name != expected[at] and name not in AIRS}
    origin = old.entity_origin()
    assert new.block_entities() == [
        item for item in old.block_entities() if tuple(item["Pos"][1]) not in lost]
    assert new.entities() == [
        item for item in old.entities()
        if tuple(math.floor(a - b) for a, b in zip(item["Pos"][1][1], origin)) not in lost]
    assert old.holder["Palette"][1].items() <= new.holder["Palette"][1].items()
    for file in (old, new) if expected != old.blocks else ():
        for name in ("Palette", "PaletteMax", file.data_name, file.block_entities_name):
            file.holder.pop(name, None)
        file.top.pop("Entities", None)
    assert new.whole == old.whole, "other tags differ"


def meaning(file: Schematic) -> Any:
    """What every version can say, in one form."""
    def flat(item: Compound) -> Compound:
        return {**item["Data"][1], "Id": item["Id"], "Pos": item["Pos"]} if file.version == 3 else item

    entities = [flat(item) | {"Pos": (LIST, [a - b for a, b in zip(item["Pos"][1][1], origin)])}
                for origin in [file.entity_origin()] for item in file.entities()]
    biomes = file.top.get("Biomes", (COMPOUND, {}))[1]
    lowest = biomes.get("Data", file.top.get("BiomeData", (BYTES, [])))[1]
    return (file.blocks, [flat(item) for item in file.block_entities()], entities,
            lowest[:file.size[0] * file.size[2]],
            biomes.get("Palette", file.top.get("BiomePalette")),
            file.top.get("Offset"), file.top.get("Metadata"))


def varints(values: list[int]) -> Tag:
    return BYTES, [byte for v in values for byte in ([v] if v < 128 else [v & 127 | 128, v >> 7])]


def make(dice: random.Random, version: int, longest: int = 15) -> bytes:
    size = tuple(dice.randint(longest // 2, longest) for _ in range(3))
    names = [*AIRS[dice.randint(0, 1):], "minecraft:chest[facing=north]", "minecraft:grass",
             *(f"Mod:Lamp[power={i}]" for i in range(dice.choice([1, 123, 200]) if longest > 3 else 1))]
    dice.shuffle(names)
    common = [i for i, name in enumerate(names) if "Lamp" not in name]
    indices = [dice.choice([*common, dice.randrange(len(names))]) for _ in places_in(size)]
    offset = [dice.randint(-999, 999) for _ in size]
    by_world_edit = version == 2 and dice.random() < 0.7

    def entity(pos: Tag) -> Compound:
        own: Compound = {"Items": (LIST, (COMPOUND, [{"Count": (BYTE, dice.randint(1, 64))}])),
                         "Name": (STRING, "\xc0\x80\xed\xa0\xbd"), "Seed": (LONGS, [-1, 1 << 60])}
        return {"Id": (STRING, "mod:thing"), "Pos": pos,
                **({"Data": (COMPOUND, own)} if version == 3 else own)}

    chests = [entity((INTS, list(at))) for at, index in zip(places_in(size), indices)
              if "chest" in names[index]]
    mobs = [entity((LIST, (DOUBLE, [dice.randint(-4, 4 * side) / 4 + shift * by_world_edit
                                    for side, shift in zip(size, offset)])))
            for _ in range(longest ** 2 // 4)]
    blocks: Compound = {
        "Palette": (COMPOUND, {name: (INT, i) for i, name in enumerate(names)}),
        "Data" if version == 3 else "BlockData": varints(indices),
        "TileEntities" if version == 1 else "BlockEntities": (LIST, (COMPOUND, chests))}
    biomes: Tag = COMPOUND, {"minecraft:plains": (INT, 0), "minecraft:desert": (INT, 1)}
    layer = [dice.randint(0, 1) for _ in range(size[0] * size[2])]
    top: Compound = {
        "Version": (INT, version), "Offset": (INTS, offset), "Unheard": (FLOAT, 0.5),
        **{name: (SHORT, side) for name, side in zip(("Width", "Height", "Length"), size)},
        "Metadata": (COMPOUND, {"WEOffsetX" if by_world_edit else "Year": (INT, 7)})}
    if version > 1:
        top |= {"DataVersion": (INT, 2586), "Entities": (LIST, (COMPOUND, mobs))}
    if version == 2:
        top |= {"BiomePalette": biomes, "BiomePaletteMax": (INT, 2), "BiomeData": varints(layer)}
    if version < 3:
        top |= blocks | {"PaletteMax": (INT, len(names))}
        return gzip.compress(packed(COMPOUND, {"Schematic": (COMPOUND, top)})[:-1])
    top |= {"Blocks": (COMPOUND, blocks),
            "Biomes": (COMPOUND, {"Palette": biomes, "Data": varints(layer * size[1])})}
    return gzip.compress(packed(COMPOUND, {"": (COMPOUND, {"Schematic": (COMPOUND, top)})})[:-1])
