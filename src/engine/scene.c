#include "engine/scene.h"

#include "core/hash.h"
#include "core/keys.h"
#include "engine/ground.h"
#include "engine/registry.h"
#include "engine/world_system.h"
#include "formats/yaml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int version, suite;
    double seed, duration, tick;
    const char *about;
    const node *couple, *ground;
    const node *sections[MAX_SYSTEMS];
} header_keys;

static const char *const suites[] = {"default", "full", NULL};

const key scene_table[] = {
    {KEY(header_keys, version, KEY_INTEGER), 1, SCENE_VERSION, .fallback = {1}},
    {KEY(header_keys, seed, KEY_NUMBER), 0, UINT32_MAX, .fallback = {1}},
    {KEY(header_keys, duration, KEY_NUMBER), 0, 1e6, {4}, .unit = "s"},
    {KEY(header_keys, about, KEY_TEXT)},
    {KEY(header_keys, suite, KEY_CHOICE), .choices = suites},
    {KEY(header_keys, couple, KEY_LIST), .max = MAX_COUPLINGS, .keys = coupling_table},
    {KEY(header_keys, ground, KEY_NODE), .keys = ground_table},
    {KEY(header_keys, tick, KEY_NUMBER), 1e-4, 1, {1.0 / 30}, .unit = "s"},
    {0},
};

static bool read_header(const node *root, header_keys *header, failure *why) {
    /* A newer file may hold any keys, so its version is the only thing worth saying. */
    const node *version = node_find(root, "version");
    double number = 0;
    if (version && text_to_number(version->text, &number) && number > SCENE_VERSION)
        return REFUSE(version->at, why, "the scene is of version %g; this Brisance reads up to %d",
                      number, SCENE_VERSION);

    key table[COUNT_OF(scene_table) + MAX_SYSTEMS] = {0};
    memcpy(table, scene_table, sizeof scene_table);
    for (size_t i = 0; systems[i]; i++)
        table[COUNT_OF(scene_table) - 1 + i] =
            (key){systems[i]->name, KEY_NODE,
                  .offset = offsetof(header_keys, sections) + i * sizeof(node *)};
    if (!keys_read(root, table, header, why))
        return false;
    if (header->seed != floor(header->seed))
        return REFUSE(node_near(root, "seed")->at, why, "seed is %g; expected a whole number",
                      header->seed);
    return true;
}

static bool assign(scene *loaded, const char *assignment, failure *why) {
    const place at = {.origin = name_list_format(&loaded->origins, why, "--set %s", assignment)};
    if (!at.origin)
        return false;
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return REFUSE(at, why, "expected key.path=value");
    char *path = text_format(why, "%.*s", (int)(equals - assignment), assignment);
    node *value = path ? yaml_parse(equals + 1, strlen(equals + 1), at.origin, false, why) : NULL;
    const bool good = value && node_set(loaded->root, path, value, why);
    free(path);
    return good;
}

static char *name_from(const char *file, const char *system, failure *why) {
    size_t length = strlen(file);
    const char *dot = strrchr(file, '.');
    if (dot && (text_same_word(dot, ".yaml") || text_same_word(dot, ".yml") ||
                text_same_word(dot, ".json")))
        length = (size_t)(dot - file);
    const size_t prefix = strlen(system);
    const bool prefixed =
        length > prefix && strncmp(file, system, prefix) == 0 && file[prefix] == '.';
    return text_format(why, "%s%s%.*s", prefixed ? "" : system, prefixed ? "" : ".", (int)length,
                       file);
}

static bool read_system(scene *own, scene *whole, const header_keys *header, size_t index,
                        failure *why) {
    const system_source source = {header->sections[index], (uint32_t)header->seed, &whole->files,
                                  header->version};
    own->system = systems[index];
    own->version = header->version;
    own->setup = own->system->read(&source, &own->facts, why);
    return own->setup != NULL;
}

static bool add_part(scene *whole, const header_keys *header, size_t index, failure *why) {
    if (systems[index]->judge)
        return REFUSE(header->sections[index]->key_at, why,
                      "a probe runs alone; expected no other system beside %s",
                      systems[index]->name);
    scene *part = allocate(1, sizeof *part, why);
    if (!part)
        return false;
    whole->parts[whole->part_count++] = part;
    part->name = text_copy(systems[index]->name, why);
    return part->name && read_system(part, whole, header, index, why);
}

/* Reads the one system into the scene itself, or several as its parts. */
static bool read_systems(scene *loaded, const header_keys *header, uint64_t *meaning,
                         failure *why) {
    size_t count = 0, last = 0;
    for (size_t i = 0; systems[i]; i++)
        if (header->sections[i]) {
            count++;
            last = i;
        }
    if (count == 0)
        return REFUSE(loaded->root->at, why, "no system; expected a key such as \"lab:\"");
    if (count == 1 && list_length(header->couple))
        return REFUSE(header->couple->key_at, why, "nothing to couple; expected a second system");
    if (count == 1 && header->ground)
        return REFUSE(header->ground->key_at, why,
                      "nothing to share the ground with; expected a second system");
    if (count == 1) {
        *meaning = node_hash(header->sections[last]);
        return read_system(loaded, loaded, header, last, why);
    }
    *meaning = hash_bytes(header->couple ? node_hash(header->couple) : 0, &header->tick,
                          sizeof header->tick);
    for (size_t i = 0; systems[i]; i++) {
        if (!header->sections[i])
            continue;
        *meaning = hash_word(hash_text(*meaning, systems[i]->name), node_hash(header->sections[i]));
        if (!add_part(loaded, header, i, why))
            return false;
    }
    if (header->ground)
        *meaning = hash_word(*meaning, node_hash(header->ground));
    return (!header->ground || ground_read(loaded, header->ground, why)) &&
           world_system_create(loaded, header->tick, header->couple, why);
}

static bool interpret(scene *loaded, const char *file_name, failure *why) {
    header_keys header;
    uint64_t meaning = 0;
    if (!read_header(loaded->root, &header, why) || !read_systems(loaded, &header, &meaning, why))
        return false;
    const double substeps = floor(header.duration / scene_seconds(loaded, 1) + 0.5);
    if (substeps > SCENE_MAX_SUBSTEPS)
        return REFUSE(node_near(loaded->root, "duration")->at, why,
                      "that is %.0f substeps; the limit is %d", substeps, SCENE_MAX_SUBSTEPS);
    const bool by_system = loaded->facts.substeps && !node_find(loaded->root, "duration");
    loaded->substeps = by_system ? loaded->facts.substeps : (uint32_t)substeps;
    loaded->ends_itself = by_system && loaded->facts.ends_itself;
    loaded->about = header.about;
    loaded->full_only = header.suite != 0 || loaded->facts.large;
    loaded->version = header.version;
    if (header.version > 1)
        meaning = hash_word(meaning, (uint64_t)header.version);
    uint64_t parts[] = {meaning, (uint32_t)header.seed, 0, attachments_hash(&loaded->files)};
    loaded->identity = hash_bytes(0, parts, sizeof parts);
    parts[2] = loaded->substeps;
    loaded->hash = hash_bytes(0, parts, sizeof parts);
    loaded->name = name_from(file_name, loaded->system->name, why);
    return loaded->name != NULL;
}

bool scene_interpret(scene *loaded, const char *file_name, failure *why) {
    os_float_mode saved;
    os_default_float_mode(&saved);
    const bool good = interpret(loaded, file_name, why);
    os_restore_float_mode(&saved);
    return good;
}

scene *scene_create(const char *path, failure *why) {
    scene *made = allocate(1, sizeof *made, why);
    if (made && name_list_add(&made->origins, path, strlen(path), why))
        return made;
    scene_destroy(made);
    return NULL;
}

scene *scene_parse(const char *source, size_t size, const char *path,
                   const char *const *assignments, failure *why) {
    const char *file = path + os_folder_length(path);
    scene *loaded = scene_create(path, why);
    if (!loaded)
        return NULL;
    loaded->files.folder = text_format(why, "%.*s", (int)(file - path), path);
    if (loaded->files.folder)
        loaded->root = yaml_parse(source, size, loaded->origins.names[0], true, why);
    bool good = loaded->root != NULL;
    for (; good && assignments && *assignments; assignments++)
        good = assign(loaded, *assignments, why);
    if (good && scene_interpret(loaded, file, why))
        return loaded;
    scene_destroy(loaded);
    return NULL;
}

static void refuse_unknown(const catalog *stock, const char *wanted, failure *why) {
    name_list names;
    if (!catalog_list(stock, &names, why))
        return;
    failure_set(why, FAILURE_INPUT, "%s: no such file or stock scene; %s", wanted,
                text_advise(wanted, (const char *const *)names.names, names.count).words);
    name_list_release(&names);
}

scene *scene_load(const char *file_or_stock_name, const char *const *assignments, failure *why) {
    const catalog stock = stock_scenes();
    return scene_load_from(&stock, file_or_stock_name, assignments, why);
}

scene *scene_load_from(const catalog *stock, const char *wanted, const char *const *assignments,
                       failure *why) {
    const bool is_file = os_is_file(wanted);
    if (!is_file && !catalog_has(stock, wanted)) {
        refuse_unknown(stock, wanted, why);
        return NULL;
    }
    size_t size = 0;
    char *source = is_file ? os_read_file(wanted, YAML_MAX_BYTES, &size, why)
                           : catalog_read(stock, wanted, &size, why);
    char *path = is_file ? text_copy(wanted, why) : catalog_path(stock, wanted, why);
    scene *loaded = source && path ? scene_parse(source, size, path, assignments, why) : NULL;
    free(path);
    free(source);
    return loaded;
}

void scene_destroy(scene *loaded) {
    if (!loaded)
        return;
    if (loaded->setup)
        loaded->system->release(loaded->setup);
    for (size_t part = 0; part < loaded->part_count; part++)
        scene_destroy(loaded->parts[part]);
    node_destroy(loaded->root);
    attachments_release(&loaded->files);
    name_list_release(&loaded->origins);
    free(loaded->name);
    free(loaded);
}

double scene_seconds(const scene *loaded, uint32_t substeps) {
    return (double)(loaded->facts.substep * substeps) / CLOCK_UNITS_PER_SECOND;
}
