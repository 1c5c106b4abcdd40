// Plays a stock lab scene. In the address, `scene=NAME` chooses it and `steps=N` pauses it there.
"use strict";

const FIRST_SCENE = "lab.quarry";
const LONGEST_STRIDE = 1 / 20; // simulated seconds a frame; a slow machine shows slow motion
const FRAME_BUDGET = 40; // ms of stepping a frame, so that a large scene still takes clicks
const DRAWING_BUDGET = 20; // ms a frame; a moving picture that takes longer is drawn smaller
const PICTURE_SIDES = [1024, 724, 512, 362]; // pixels; each picture has half the area of the last
const SUBSTEPS_A_CALL = 4;
const MILLISECONDS = 1000;

const element = (id) => document.getElementById(id);

class Player {
    #module;
    #world = null;
    #scene = "";
    #playing = false;
    #clicked = false;
    #pauseAt = Infinity;
    #owed = 0; // substeps
    #lastFrame = 0;
    #shrunk = 0; // an index into PICTURE_SIDES

    constructor(module) {
        this.#module = module;
    }

    // A world that is there is kept if the new one cannot be made.
    start(scene, pauseAt = Infinity) {
        const fresh = new World(this.#module, scene);
        this.#world?.destroy();
        this.#world = fresh;
        this.#scene = scene;
        this.#pauseAt = pauseAt;
        this.#playing = pauseAt > 0;
        this.#clicked = false;
        element("scene").value = scene;
        element("blast").textContent = "";
    }

    restart() {
        this.start(this.#scene);
    }

    toggle() {
        this.#playing = !this.#playing;
    }

    step() {
        this.#playing = false;
        this.#world.step(1);
    }

    click(event) {
        const box = element("picture").getBoundingClientRect();
        const x = (event.clientX - box.left) / box.width;
        const y = (box.bottom - event.clientY) / box.height;
        this.#world.click(x, y, event.button !== 0 || event.shiftKey);
        this.#clicked = true;
    }

    saveRecording() {
        const link = document.createElement("a");
        link.href = URL.createObjectURL(new Blob([this.#world.recording()]));
        link.download = `${this.#scene}.recording`;
        link.click();
        URL.revokeObjectURL(link.href);
    }

    // Does it, and then shows the world. A refusal or a fault is shown too, and pauses.
    attempt(action) {
        try {
            action();
            this.#draw();
            element("notice").textContent = "";
        } catch (error) {
            this.#playing = false;
            element("notice").textContent = error.message;
        }
        element("play").textContent = this.#playing ? "Pause" : "Play";
    }

    animate(now) {
        const seconds = Math.min((now - this.#lastFrame) / MILLISECONDS, LONGEST_STRIDE);
        this.#lastFrame = now;
        if (this.#playing) this.attempt(() => this.#catchUp(seconds));
        requestAnimationFrame((next) => this.animate(next));
    }

    #catchUp(seconds) {
        const world = this.#world;
        const deadline = performance.now() + FRAME_BUDGET;
        this.#owed += seconds / world.substepSeconds;
        while (this.#playing && this.#owed >= 1 && performance.now() < deadline) {
            const left = this.#pauseAt > world.substeps ? this.#pauseAt - world.substeps : Infinity;
            const due = Math.min(Math.floor(this.#owed), SUBSTEPS_A_CALL, left);
            world.step(due);
            this.#owed -= due;
            this.#playing = due < left;
        }
        this.#owed %= 1;
    }

    #picture() {
        if (!this.#playing) return this.#world.picture(PICTURE_SIDES[0]);
        const start = performance.now();
        const picture = this.#world.picture(PICTURE_SIDES[this.#shrunk]);
        const share = (performance.now() - start) / DRAWING_BUDGET;
        if (share > 1 && this.#shrunk < PICTURE_SIDES.length - 1) this.#shrunk++;
        // The next larger takes twice as long. With a margin, the size does not flicker.
        if (share < 1 / 3 && this.#shrunk > 0) this.#shrunk--;
        return picture;
    }

    #draw() {
        const picture = this.#picture();
        const canvas = element("picture");
        if (canvas.width !== picture.width || canvas.height !== picture.height)
            [canvas.width, canvas.height] = [picture.width, picture.height];
        canvas.style.setProperty("--aspect", picture.width / picture.height);
        canvas.getContext("2d").putImageData(picture, 0, 0);
        element("substeps").textContent = this.#world.substeps;
        element("hash").textContent = this.#world.hash();
        element("command").textContent = this.#clicked
            ? `brisance replay ${this.#scene}.recording`
            : `brisance run ${this.#scene} --steps ${this.#world.substeps}`;
        element("how").textContent = this.#clicked
            ? "To check every substep's hash on another machine, save the recording and run"
            : "To get the same hash on another machine, run";
        for (const {kind, x, y} of this.#world.newEvents())
            if (kind === "blast") element("blast").textContent =
                `The latest blast was at (${x.toFixed(2)}, ${y.toFixed(2)}) m.`;
    }
}

function begin(module) {
    const player = new Player(module);
    const on = (id, kind, action) =>
        element(id).addEventListener(kind, (event) => player.attempt(() => action(event)));
    const scenes = World.stockScenes(module).filter((name) => name.startsWith("lab."));
    element("scene").append(...scenes.map((name) => new Option(name)));

    on("scene", "change", (event) => player.start(event.target.value));
    on("play", "click", () => player.toggle());
    on("step", "click", () => player.step());
    on("restart", "click", () => player.restart());
    on("save", "click", () => player.saveRecording());
    on("picture", "pointerdown", (event) => player.click(event));
    element("picture").addEventListener("contextmenu", (event) => event.preventDefault());
    element("controls").disabled = false;

    const asked = new URLSearchParams(location.search);
    const steps = asked.get("steps");
    player.attempt(() => player.start(FIRST_SCENE, 0));
    player.attempt(() => {
        if (steps !== null && !/^\d+$/.test(steps))
            throw new Error(`steps is "${steps}"; expected a whole number`);
        player.start(asked.get("scene") ?? FIRST_SCENE, steps === null ? Infinity : Number(steps));
    });
    requestAnimationFrame((now) => player.animate(now));
}

loadBrisance().then(begin, (error) => {
    element("notice").textContent = `This page needs WebAssembly with SIMD: ${error}`;
});
