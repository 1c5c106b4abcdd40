"""The web page in headless Chromium. PAGE names its index.html, and BRISANCE the native program."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Callable

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 120  # seconds
QUIET = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update"]
PIXELS = """const canvas = document.getElementById("picture");
            return canvas.toDataURL().split(",")[1];"""


class Page(unittest.TestCase):
    folder: Path
    browser: Any

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        options: Any = Options()
        options.binary_location = shutil.which("chromium")
        for flag in QUIET + ["--window-size=1000,900"] + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": str(cls.folder)})
        service = Service(shutil.which("chromedriver") or "chromedriver")
        cls.browser = WebDriver(service=service, options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self) -> None:
        self.assertEqual([line for line in self.browser.get_log("browser")
                          if line["level"] == "SEVERE"], [])

    def element(self, name: str) -> Any:
        return self.browser.find_element("id", name)

    def wait_until(self, condition: Callable[[], object]) -> None:
        WebDriverWait(self.browser, PATIENCE, poll_frequency=0.05).until(lambda _: condition())

    def load(self, query: str) -> None:
        self.browser.get(f"{Path(os.environ['PAGE']).resolve().as_uri()}?{query}")
        self.wait_until(lambda: self.element("hash").text)

    def play_to(self, scene: str, substeps: int) -> None:
        self.load(f"scene={scene}&steps={substeps}")
        self.wait_until(lambda: self.element("substeps").text == str(substeps))
        self.assertEqual(self.element("play").text, "Play")

    def run_the_shown_command(self, *more: str) -> Any:
        name, *arguments = shlex.split(self.element("command").text)
        self.assertEqual(name, "brisance")
        return json.loads(subprocess.check_output(
            [os.environ["BRISANCE"], *arguments, *more, "--json"], cwd=self.folder))

    def test_it_plays_to_the_hash_that_the_command_line_prints(self) -> None:
        self.play_to("lab.ricochet", 130)
        self.assertEqual(self.element("command").text, "brisance run lab.ricochet --steps 130")
        self.assertEqual(self.element("hash").text, self.run_the_shown_command()["hash"])
        self.element("step").click()
        self.assertEqual(self.element("substeps").text, "131")
        self.assertEqual(self.element("hash").text, self.run_the_shown_command()["hash"])

    def test_a_click_blasts_where_it_points_and_the_recording_replays(self) -> None:
        self.play_to("lab.ricochet", 10)
        unclicked = self.run_the_shown_command("--steps", "13")
        before = self.browser.execute_script(PIXELS)
        picture = self.element("picture")
        pointer: Any = ActionChains
        pointer(self.browser).move_to_element_with_offset(
            picture, picture.size["width"] // 4, -picture.size["height"] // 4).click().perform()
        pointer(self.browser).context_click(picture).perform()
        for _ in range(3):
            self.element("step").click()
        self.assertNotEqual(self.element("hash").text, unclicked["hash"])
        self.assertNotEqual(self.browser.execute_script(PIXELS), before)
        x, y = map(float, re.findall(r"\d+\.\d+", self.element("blast").text))
        width, top = 40 / 30, 27 / 30  # m; the picture has the world's width, and ends at its top
        height = width * picture.size["height"] / picture.size["width"]
        self.assertAlmostEqual(x, 0.75 * width, delta=0.01)
        self.assertAlmostEqual(y, top - 0.25 * height, delta=0.01)

        self.element("save").click()
        self.wait_until((self.folder / "lab.ricochet.recording").exists)
        replayed = self.run_the_shown_command()
        self.assertEqual((replayed["status"], replayed["detail"]),
                         ("Pass", "as recorded; substeps: 13, from 0; commands: 2"))

    def test_restart_and_the_list_of_scenes_begin_anew(self) -> None:
        self.play_to("lab.attic", 0)
        self.element("picture").click()
        self.element("restart").click()
        self.wait_until(lambda: self.element("substeps").text != "0")
        self.element("play").click()
        self.assertEqual(self.element("hash").text, self.run_the_shown_command()["hash"])
        self.browser.find_element("xpath", "//option[.='lab.vanish']").click()
        self.element("play").click()
        self.assertIn("run lab.vanish", self.element("command").text)
        self.assertEqual(self.element("hash").text, self.run_the_shown_command()["hash"])

    def test_a_wrong_address_is_explained_as_text(self) -> None:
        self.load("scene=lab.chian")
        self.assertIn('did you mean "lab.chain"', self.element("notice").text)
        self.load("steps=<b>x</b>")
        self.assertIn('steps is "<b>x</b>"', self.element("notice").text)


if __name__ == "__main__":
    unittest.main()
