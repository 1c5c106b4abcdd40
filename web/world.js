// A world of the WebAssembly module, as the page needs it. `module` is what loadBrisance() gives.
"use strict";

class World {
    static #ERROR_BYTES = 1024; // a brs_error: a status, and then its message
    static #MESSAGE_OFFSET = 4;
    static #RESULT_BYTES = 40; // room for a hash, an image or a brs_event
    static #EVENT_KIND_OFFSET = 12;
    static #EVENT_POSITION_OFFSET = 24;
    static #RECORDING = "/tmp/page.recording"; // in the module's own memory

    #module;
    #handle;
    #error;
    #result;
    #eventsSeen = 0;

    static stockScenes(module) {
        const names = [];
        for (let name; (name = module._player_scene_name(names.length)); )
            names.push(module.UTF8ToString(name));
        return names;
    }

    // It records from its start.
    constructor(module, scene) {
        this.#module = module;
        this.#error = module._malloc(World.#ERROR_BYTES);
        this.#result = module._malloc(World.#RESULT_BYTES);
        try {
            this.#handle = this.#call("brs_create", scene, 0);
            this.#call("brs_start_recording", this.#handle);
        } catch (error) {
            this.destroy();
            throw error;
        }
    }

    destroy() {
        this.#module._brs_destroy(this.#handle ?? 0);
        this.#module._free(this.#error);
        this.#module._free(this.#result);
    }

    // Calls a function whose last argument is a brs_error, and throws if it fails.
    #call(name, ...values) {
        values.push(this.#error);
        const types = values.map((value) => typeof value);
        const result = this.#module.ccall(name, "number", types, values);
        if (!result)
            throw new Error(this.#module.UTF8ToString(this.#error + World.#MESSAGE_OFFSET));
        return result;
    }

    // Made anew for each use, as the memory moves when it grows.
    #memory() {
        return this.#module.HEAPU8.buffer;
    }

    get substeps() {
        return this.#module._brs_substeps(this.#handle) >>> 0;
    }

    get substepSeconds() {
        return this.#module._brs_substep_seconds(this.#handle);
    }

    step(substeps) {
        this.#call("brs_step", this.#handle, substeps);
    }

    // At shares of the picture's width and height, from its lower left.
    click(x, y, heats) {
        this.#call("player_click", this.#handle, x, y, Number(heats));
    }

    // As the command line prints it.
    hash() {
        this.#call("brs_hash", this.#handle, this.#result);
        const [hash] = new BigUint64Array(this.#memory(), this.#result, 1);
        return hash.toString(16).padStart(16, "0");
    }

    // Those since the last call, each with its kind and its place in metres.
    *newEvents() {
        const module = this.#module;
        while (module._brs_get_event(this.#handle, this.#eventsSeen, this.#result)) {
            this.#eventsSeen++;
            const [kind] = new Uint32Array(this.#memory(), this.#result + World.#EVENT_KIND_OFFSET, 1);
            const [x, y] = new Float32Array(this.#memory(), this.#result + World.#EVENT_POSITION_OFFSET, 2);
            yield {kind: module.UTF8ToString(kind), x, y};
        }
    }

    // With `side` pixels along its longer side.
    picture(side) {
        const image = () => new Uint32Array(this.#memory(), this.#result, 3);
        try {
            this.#call("player_draw", this.#handle, side, this.#result);
            const [width, height, pixels] = image();
            const made = new ImageData(width, height);
            made.data.set(new Uint8Array(this.#memory(), pixels, made.data.length));
            return made;
        } finally {
            this.#module._free(image()[2]);
        }
    }

    // The bytes of a file for `brisance replay`.
    recording() {
        this.#call("brs_save_recording", this.#handle, World.#RECORDING);
        return this.#module.FS.readFile(World.#RECORDING);
    }
}
