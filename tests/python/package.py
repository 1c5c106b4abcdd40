"""The Python package. BRISANCE names the program, and BRISANCE_LIBRARY the shared library."""

import ctypes
import gc
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from brisance import Error, Field, ParticleState, Status, World, _library, _structs, version

ROOT = Path(__file__).resolve().parents[2]
BALL = {"bodies": {"gravity": [0, -10, 0],
                   "list": [{"position": [0, 50, 0], "shapes": [{"kind": "sphere", "radius": 1}]}]}}
HILL = {"crater": {"world": {"size": [12, 8, 10], "terrain": {"ground": 4}}}}


def program(*arguments: object) -> Any:
    return json.loads(subprocess.check_output([os.environ["BRISANCE"], *map(str, arguments), "--json"]))


class Package(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_its_structs_and_functions_are_the_headers(self) -> None:
        claims = [f"BRS_ERROR_{row.name} == {row.value}" for row in Status]
        claims += [f"BRS_FIELD_{row.name} == {row.value}" for row in Field]
        claims += [f"BRS_PARTICLE_{row.name} == {row.value}" for row in ParticleState]
        for name, struct in vars(_structs).items():
            if name.startswith("brs_"):
                claims.append(f"sizeof({name}) == {ctypes.sizeof(struct)}")
                claims += [f"offsetof({name}, {member}) == {getattr(struct, member).offset}"
                           for member, _ in struct._fields_]
        source = "#include <brisance/brisance.h>\n" + "".join(
            f'_Static_assert({claim}, "{claim}");\n' for claim in claims)
        subprocess.run(["cc", "-fsyntax-only", f"-I{ROOT}/include", "-xc", "-"], input=source,
                       text=True, check=True)
        headers = "".join(path.read_text() for path in ROOT.glob("include/brisance/*.h"))
        declared = dict(re.findall(r"^BRS_API [^(]*\b(brs_\w+)\(([^)]*)\)", headers, re.MULTILINE))
        for name, (_, *arguments) in _library.FUNCTIONS.items():
            self.assertEqual(len(arguments), declared[name].count(",") + (declared[name] != "void"), name)
        self.assertIn(f'version = "{version()}"', (ROOT / "python/pyproject.toml").read_text())

    def test_a_run_gives_the_command_lines_report_and_lanes(self) -> None:
        expected = program("run", "lab.ricochet", "--set", "lab.gravity=[1, -5]", "--steps", 120,
                           "--npy", "--fps", 1, "--out", self.folder)
        world = World("lab.ricochet", set={"lab.gravity": np.array([1, -5])}, threads=1)
        world.step(120)
        self.assertEqual(world.report(), expected)
        self.assertEqual(f"{world.hash():016x}", expected["hash"])
        files = sorted(self.folder.glob("lanes/*.npy"))
        self.assertGreater(len(files), 5)
        self.assertEqual({file.stem for file in files} - set(world.lane_names()), set())
        for name in ["lab.position", "lab.temperature", "lab.owner"]:
            saved = np.load(self.folder / f"lanes/{name}.npy")
            self.assertEqual(world.lane(name).dtype, saved.dtype)
            np.testing.assert_array_equal(world.lane(name), saved)
        self.assertEqual([event.kind for event in world.drain_events()],
                         [event["kind"] for event in expected["events"]])
        self.assertEqual(world.drain_events(), [])

    def test_a_lane_is_a_read_only_view_that_keeps_its_world(self) -> None:
        with World("lab.ricochet", threads=1) as world:
            view, handle = world.lane("lab.position"), weakref.ref(world._alive)
            self.assertTrue(np.shares_memory(view, world.lane("lab.position")))
            self.assertRaises(ValueError, view.fill, 0)
        self.assertRaisesRegex(ValueError, "closed", world.step)
        gc.collect()
        self.assertIsNotNone(handle())
        del view
        self.assertIsNone(handle())

    def test_a_body_falls_freely_and_can_be_edited(self) -> None:
        world = World(BALL, threads=1)
        thrown = world.spawn(position=[9, 50, 0], shapes=[{"kind": "sphere", "radius": np.float32(1)}])
        world.edit(thrown, velocity=(2, 0, 0))
        world.step_to(1)
        np.testing.assert_allclose(world.bodies()["velocity"], [[0, -10, 0], [2, -10, 0]], atol=1e-3)
        self.assertEqual(world.body_shapes()["radius"].tolist(), [1, 1])
        world.remove(0)
        self.assertEqual(world.bodies()["object"].tolist(), [thrown])

    def test_particles_and_air_are_where_the_scene_puts_them(self) -> None:
        world = World("lab.ricochet", threads=1)
        particles = world.particles()
        keg = particles[particles["object"] == 0]
        np.testing.assert_allclose(keg["position"].mean(axis=0), [0.62, 0.45, 0], atol=0.01)
        self.assertEqual(world.material_name(keg["material"][0]), "sealed_charge")
        world.heat((0.2, 0.8), 0.05, 2000)
        air = world.volume(Field.TEMPERATURE)
        self.assertEqual(air.values.shape, (1, 27, 40))
        z, y, x = np.unravel_index(air.values.argmax(), air.values.shape)
        np.testing.assert_allclose(np.add(air.origin, air.cell * np.array([x, y, z]))[:2],
                                   (0.2, 0.8), atol=0.05)
        self.assertGreater(world.sample((0.2, 0.8)).temperature, world.sample((1, 0.8)).temperature)

    def test_an_objects_range_of_the_lanes_holds_its_particles(self) -> None:
        world = World("lab.burst", threads=1)
        objects, particles = world.objects(), world.particles()
        self.assertEqual(objects["object"].tolist(), [0, 1, 2, 3, 4])
        for number, material, first, count in objects:
            own = particles[particles["object"] == number]
            self.assertEqual(own["id"].tolist(), list(range(first, first + count)))
            self.assertEqual(set(own["material"]), {material})

    def test_cells_come_back_as_they_were_filled(self) -> None:
        world = World(HILL, threads=1)
        names = ["minecraft:obsidian", "minecraft:glass"]
        box = np.random.default_rng(1).integers(2, size=(2, 3, 4))
        world.fill((1, 2, 3), box, names)
        self.assertEqual(world.cells().shape, (10, 8, 12))
        read = world.cells((1, 2, 3), (4, 3, 2))
        self.assertEqual([world.block_name(block) for block in read.flat],
                         [names[index] for index in box.flat])

    def test_checkpoints_snapshots_and_recordings_give_the_same_run(self) -> None:
        def play(world: World) -> int:
            world.blast((0.5, 0.3), 0.2, 300, speed=2)
            world.tune(detector={"floor": 500})
            world.step(20)
            return world.hash()

        world = World("lab.ricochet", threads=1)
        start = world.checksum()
        mark = world.checkpoint()
        world.step(5)
        mark.save()
        world.save(self.folder / "é.snapshot")
        copies = [World.restore(world.save_bytes()), World.restore(self.folder / "é.snapshot"),
                  World.restore(world.save_bytes(), backend="vulkan")]
        world.start_recording()
        expected = play(world)
        self.assertGreater(world.effects((0.5, 0.3)).trauma, world.effects((500, 0.3)).trauma)
        mark.load()
        self.assertEqual(world.substeps, 5)
        self.assertEqual([play(each) for each in [world, *copies]], [expected] * 4)
        world.save_recording(self.folder / "take")
        self.assertEqual(program("replay", self.folder / "take")["status"], "Pass")
        world.reset()
        self.assertEqual(world.checksum(), start)

    def test_threads_that_share_a_world_take_turns(self) -> None:
        shared, alone = World("lab.ricochet", threads=1), World("lab.ricochet", threads=1)

        def work(substeps: int) -> None:
            shared.checkpoint()
            shared.step(substeps)

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(work, [10] * 12))
        alone.step(120)
        self.assertEqual(shared.hash(), alone.hash())

    def test_bad_input_is_refused_and_changes_nothing(self) -> None:
        with self.assertRaisesRegex(Error, 'did you mean "lab.chain"') as refusal:
            World("lab.chian")
        self.assertEqual(refusal.exception.status, Status.INPUT)
        world = World(HILL, threads=1)
        before = world.hash()
        self.assertRaises(Error, world.blast, (4, 4, 4), 2, 1, algorithm="mk9")
        self.assertRaises(Error, world.blast, (4, 4, float("nan")), 2, 1)
        self.assertRaises(ValueError, world.blast, (4,), 2, 1)
        self.assertRaises(ValueError, world.step, -1)
        self.assertRaises(ValueError, world.remove, 1 << 32)
        self.assertRaises(ValueError, world.fill, (0, 0, 0), [[1 << 16]], ["glass"])
        self.assertRaises(ValueError, world.fill, (0, 0, 0), [[0]], ["glass\0pane"])
        self.assertRaises(ValueError, world.cells, size=(1 << 20, 1 << 20))
        self.assertEqual(world.hash(), before)

    def test_a_missing_library_is_explained(self) -> None:
        result = subprocess.run([sys.executable, "-c", "import brisance; brisance.version()"],
                                env=os.environ | {"BRISANCE_LIBRARY": "/absent.so"},
                                capture_output=True, text=True, check=False)
        self.assertRegex(result.stderr, "absent.so.*BRISANCE_LIBRARY")

    def test_the_manuals_example_runs(self) -> None:
        example = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
        subprocess.run([sys.executable, "-c", example[0]], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    unittest.main()
