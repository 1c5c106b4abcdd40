#include "engine/scene.h"

#include "core/hash.h"
#include "core/keys.h"
#include "engine/registry.h"
#include "engine/shelf.h"
#include "formats/yaml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int version, suite;
    double seed, duration;
    const char *about;
    const node *sections[MAX_SYSTEMS];
} header_keys;

static const char *const suites[] = {"default", "full", NULL};

static const key header_table[] = {
    {KEY(header_keys, version, KEY_INTEGER), 1, SCENE_VERSION, .fallback = {SCENE_VERSION}},
    {KEY(header_keys, seed, KEY_NUMBER), 0, UINT32_MAX, .fallback = {1}},
    {KEY(header_keys, duration, KEY_NUMBER), 0, 1e6, {4}, .unit = "s"},
    {KEY(header_keys, about, KEY_TEXT)},
    {KEY(header_keys, suite, KEY_CHOICE), .choices = suites},
};

static bool read_header(const node *root, header_keys *header, failure *why) {
    /* A newer file may hold any keys, so its version is the only thing worth saying. */
    const node *version = node_find(root, "version");
    double number = 0;
    if (version && text_to_number(version->text, &number) && number > SCENE_VERSION)
        return REFUSE(version->at, why, "the scene is of version %g; this Brisance reads up to %d",
                      number, SCENE_VERSION);

    key table[COUNT_OF(header_table) + MAX_SYSTEMS + 1] = {0};
    memcpy(table, header_table, sizeof header_table);
    for (size_t i = 0; systems[i]; i++)
        table[COUNT_OF(header_table) + i] =
            (key){systems[i]->name, KEY_NODE,
                  .offset = offsetof(header_keys, sections) + i * sizeof(node *)};
    if (!keys_read(root, table, header, why))
        return false;
    if (header->seed != floor(header->seed))
        return REFUSE(node_near(root, "seed")->at, why, "seed is %g; expected a whole number",
                      header->seed);
    return true;
}

static const node *find_section(scene *loaded, const header_keys *header, failure *why) {
    const node *section = NULL;
    for (size_t i = 0; systems[i]; i++) {
        if (!header->sections[i])
            continue;
        if (section) {
            refuse_at(header->sections[i]->key_at, why, "a second system; a scene holds one");
            return NULL;
        }
        section = header->sections[i];
        loaded->system = systems[i];
    }
    if (!section)
        refuse_at(loaded->root->at, why, "no system; expected a key such as \"lab:\"");
    return section;
}

static bool assign(scene *loaded, const char *assignment, failure *why) {
    char *origin = text_format(why, "--set %s", assignment);
    const bool kept = origin && name_list_add(&loaded->origins, origin, strlen(origin), why);
    free(origin);
    if (!kept)
        return false;
    const place at = {.origin = loaded->origins.names[loaded->origins.count - 1]};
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
    if (text_ends_with(file, ".yaml") || text_ends_with(file, ".yml") ||
        text_ends_with(file, ".json"))
        length = (size_t)(strrchr(file, '.') - file);
    const size_t prefix = strlen(system);
    const bool prefixed =
        length > prefix && strncmp(file, system, prefix) == 0 && file[prefix] == '.';
    return text_format(why, "%s%s%.*s", prefixed ? "" : system, prefixed ? "" : ".", (int)length,
                       file);
}

static bool interpret(scene *loaded, const char *path, failure *why) {
    header_keys header;
    const node *section =
        read_header(loaded->root, &header, why) ? find_section(loaded, &header, why) : NULL;
    if (!section)
        return false;
    const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path;
    char *folder = text_format(why, "%.*s", (int)(file - path), path);
    const system_source source = {section, (uint32_t)header.seed, folder};
    loaded->setup = folder ? loaded->system->read(&source, &loaded->facts, why) : NULL;
    free(folder);
    if (!loaded->setup)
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
    const uint64_t parts[] = {node_hash(section), source.seed, loaded->substeps,
                              loaded->facts.files_hash};
    loaded->hash = hash_bytes(0, parts, sizeof parts);
    loaded->name = name_from(file, loaded->system->name, why);
    return loaded->name != NULL;
}

scene *scene_parse(const char *source, size_t size, const char *path,
                   const char *const *assignments, failure *why) {
    scene *loaded = allocate(1, sizeof *loaded, why);
    if (!loaded)
        return NULL;
    fenv_t saved;
    os_default_float_mode(&saved);
    if (name_list_add(&loaded->origins, path, strlen(path), why))
        loaded->root = yaml_parse(source, size, loaded->origins.names[0], true, why);
    bool good = loaded->root != NULL;
    for (; good && assignments && *assignments; assignments++)
        good = assign(loaded, *assignments, why);
    good = good && interpret(loaded, path, why);
    fesetenv(&saved);
    if (good)
        return loaded;
    scene_destroy(loaded);
    return NULL;
}

static void refuse_unknown(const shelf *stock, const char *wanted, failure *why) {
    name_list names;
    if (!shelf_list(stock, &names, why))
        return;
    failure_set(why, FAILURE_INPUT, "%s: no such file or stock scene; %s", wanted,
                text_advise(wanted, (const char *const *)names.names, names.count).words);
    name_list_release(&names);
}

scene *scene_load(const char *file_or_stock_name, const char *const *assignments, failure *why) {
    const shelf stock = stock_scenes();
    const char *wanted = file_or_stock_name;
    const bool is_file = os_is_file(wanted);
    if (!is_file && !shelf_has(&stock, wanted)) {
        refuse_unknown(&stock, wanted, why);
        return NULL;
    }
    size_t size = 0;
    char *source = is_file ? os_read_file(wanted, YAML_MAX_BYTES, &size, why)
                           : shelf_read(&stock, wanted, &size, why);
    char *path = is_file ? text_copy(wanted, why) : shelf_path(&stock, wanted, why);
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
    node_destroy(loaded->root);
    name_list_release(&loaded->origins);
    free(loaded->name);
    free(loaded);
}

double scene_seconds(const scene *loaded, uint32_t substeps) {
    return (double)(loaded->facts.substep * substeps) / CLOCK_UNITS_PER_SECOND;
}
