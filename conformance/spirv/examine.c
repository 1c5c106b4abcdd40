#include "conformance/examine.h"

#include "conformance/spirv/search.h"
#include "core/os.h"
#include "formats/json.h"

#include <stdlib.h>

static const char *stage_name_of(const suspect *source) {
    return source->before->dispatches[source->work.dispatch].stage->name;
}

static json_t *divergence_of(const suspect *source) {
    return json_object_get(source->result, "divergence");
}

static void add_remark(const suspect *source, const char *remark, const char *cause) {
    text_add(source->words, "; %s%s", remark, cause);
}

static uint64_t drawn_set(const drawn_rewrite *drawn) {
    uint64_t set = 0;
    for (uint32_t i = 0; i < MOST_REWRITES && drawn[i].kind; i++)
        set |= UINT64_C(1) << i;
    return set;
}

static bool reduce(const suspect *source, uint64_t *kept, failure *why) {
    drawn_rewrite drawn[MOST_REWRITES] = {{0}};
    free(generated_module(source->form, stage_name_of(source), ALL_REWRITES, drawn).words);
    const uint64_t all = *kept = drawn_set(drawn);
    if (!reduce_rewrites(source, kept, why))
        return false;
    json_t *list = json_array();
    for (uint32_t i = 0; i < MOST_REWRITES; i++) {
        if (!(*kept >> i & 1))
            continue;
        json_t *item = json_pack("{ss sI}", "kind", drawn[i].kind, "id", (json_int_t)drawn[i].id);
        source_add_place(item, source->form, stage_name_of(source), drawn[i].id);
        json_array_append_new(list, item);
    }
    text_add(source->words, "; it takes %zu of the stage's %d rewrites", json_array_size(list),
             __builtin_popcountll(all));
    json_object_set_new(divergence_of(source), "rewrites", list);
    return true;
}

/* Returns the work group to suspect. */
static uint32_t name_instruction(const suspect *source, const spirv_index *index) {
    instruction_search search = {0};
    failure why;
    if (form_generation(source->form) == GENERATE_PRESSURE)
        add_remark(source, "only the stage can be named: ", "recording would change what is spilt");
    else if (!search_instruction(source, index, &search, &why))
        add_remark(source, "only the stage can be named: ", why.message);
    else if (!search.found.json && search.cut_short)
        add_remark(source, "only the stage can be named: ", "it is too long to be recorded whole");
    else if (!search.found.json)
        add_remark(source, "only the stage can be named: ",
                   search.hidden ? "the fault goes away when its results are recorded"
                                 : "no recorded result was found wrong");
    json_t *named = search.found.json;
    if (!named)
        return source->found.element / GROUP_SIZE;
    source_add_place(named, source->form, stage_name_of(source), search.found.id);
    json_object_set_new(divergence_of(source), "instruction", named);
    return (uint32_t)json_figure_at(named, "work_group");
}

static bool write_group(const suspect *source, const isolated_dispatch *alone, uint32_t group,
                        const divergence *found, failure *why) {
    reproducer_source cut = *source->whole;
    cut.before = &alone->before;
    cut.after = &alone->expected;
    cut.tasks = &alone->work;
    cut.found = found;
    cut.shaders = alone->shaders;
    cut.one_group = true;
    char *stem = text_format(why, "%s.group", source->stem);
    json_t *files = json_pack("{sI}", "index", (json_int_t)group);
    const bool good = stem && reproducer_write(&cut, stem, files, why);
    if (good)
        json_object_set(source->result, "work_group", files);
    json_decref(files);
    free(stem);
    return good;
}

static bool cut_to_group(const suspect *source, const spirv_index *index, uint32_t group,
                         failure *why) {
    isolated_dispatch *alone = NULL;
    divergence found;
    const bool good = search_group(source, index, &group, &alone, &found, why) &&
                      (!alone || write_group(source, alone, group, &found, why));
    isolated_destroy(alone);
    return good;
}

/* The files so far hold every rewrite. */
static bool write_reduced(const suspect *source, uint64_t kept, failure *why) {
    drawn_rewrite drawn[MOST_REWRITES];
    const word_list code = generated_module(source->form, stage_name_of(source), kept, drawn);
    const embedded_file shaders[2] = {
        {stage_name_of(source), code.words, code.count * sizeof *code.words}};
    reproducer_source reduced = *source->whole;
    reduced.shaders = shaders;
    const bool good = code.words ? reproducer_write(&reduced, source->stem, source->result, why)
                                 : FAIL(why, FAILURE_MEMORY, "out of memory");
    free(code.words);
    return good;
}

bool examine_write_glsl(const char *stage_name, const char *stem, json_t *result, failure *why) {
    failure absent; /* as a tuned stage's is, since the build makes parts of it */
    char *code = source_glsl(stage_name, &absent);
    if (!code)
        return true;
    char *path = text_format(why, "%s.comp", stem);
    const bool good = path && os_write_file(path, code, strlen(code), why);
    if (good)
        json_object_set_new(result, "glsl", json_text(path));
    free(path);
    free(code);
    return good;
}

void examine(const suspect *source) {
    failure why;
    uint64_t kept = ALL_REWRITES;
    if (form_generation(source->form) == GENERATE_REWRITES &&
        !(reduce(source, &kept, &why) && (!source->stem || write_reduced(source, kept, &why))))
        add_remark(source, "the rewrites were not reduced: ", why.message);
    drawn_rewrite drawn[MOST_REWRITES];
    const word_list code = generated_module(source->form, stage_name_of(source), kept, drawn);
    spirv_index index = {0};
    if (code.words && index_open(&index, (spirv_module){code.words, code.count})) {
        const uint32_t group = name_instruction(source, &index);
        if (source->stem && !cut_to_group(source, &index, group, &why))
            add_remark(source, "no reproducer of one work group: ", why.message);
    }
    index_close(&index);
    free(code.words);
}
