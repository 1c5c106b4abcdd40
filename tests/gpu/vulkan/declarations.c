/* Each stage's declaration against its SPIR-V. Barriers are planned from the declarations, so a
 * wrong one is a race on hardware that no software driver shows. */
#include "core/image_layout.h"
#include "engine/backends.h"
#include "tests/support/support.h"

#include "gpu/shader.h"
#include "gpu/spirv.h"

#include <stdlib.h>

extern const embedded_file embedded_exact_shaders[], embedded_native_shaders[];

enum { LOADS = 1, STORES = 2, ADDS = 4, OTHER_ATOMICS = 8, MOST_STAGES = 256, WORD = 4 };

/* What the module says of one id. */
typedef struct {
    const uint32_t *type; /* the instruction that declares it, if it is a type */
    uint32_t slot;        /* counted from 1, if it points into a lane */
    uint32_t stride;      /* of an array */
    uint32_t last_offset; /* of a struct's members */
} id_facts;

typedef struct {
    unsigned uses[STAGE_MAX_SLOTS];
    size_t element_bytes[STAGE_MAX_SLOTS];
    size_t push_bytes;
} shader_facts;

static size_t bytes_of(const id_facts *ids, uint32_t type) {
    const uint32_t *declared = ids[type].type;
    if (spirv_opcode(*declared) == SpvOpTypeStruct)
        return ids[type].last_offset + bytes_of(ids, declared[spirv_length(*declared) - 1]);
    if (spirv_opcode(*declared) == SpvOpTypeArray) /* its length is a constant */
        return (size_t)ids[type].stride * ids[declared[3]].type[3];
    cr_assert(spirv_opcode(*declared) == SpvOpTypeInt || spirv_opcode(*declared) == SpvOpTypeFloat);
    return WORD;
}

static void note_declaration(id_facts *ids, const uint32_t *words) {
    const SpvOp opcode = spirv_opcode(*words);
    if (opcode == SpvOpDecorate && words[2] == SpvDecorationBinding &&
        words[3] - SCRATCH_IMAGE_BINDING >= SCRATCH_IMAGES) {
        cr_assert_lt(words[3], STAGE_MAX_SLOTS);
        ids[words[1]].slot = words[3] + 1;
    }
    if (opcode == SpvOpDecorate && words[2] == SpvDecorationArrayStride)
        ids[words[1]].stride = words[3];
    if (opcode == SpvOpMemberDecorate && words[3] == SpvDecorationOffset &&
        words[4] > ids[words[1]].last_offset)
        ids[words[1]].last_offset = words[4];
    if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeFunction)
        ids[words[1]].type = words;
    if (opcode == SpvOpConstant)
        ids[words[2]].type = words;
    if (opcode == SpvOpAccessChain || opcode == SpvOpCopyObject)
        ids[words[2]].slot = ids[words[3]].slot;
}

static void note_variable(const id_facts *ids, const uint32_t *words, shader_facts *found) {
    const uint32_t block = ids[words[1]].type[3], slot = ids[words[2]].slot;
    if (words[3] == SpvStorageClassPushConstant)
        found->push_bytes = bytes_of(ids, block);
    if (slot)
        found->element_bytes[slot - 1] = ids[ids[block].type[2]].stride;
}

static void note_use(const id_facts *ids, const uint32_t *words, shader_facts *found) {
    const SpvOp opcode = spirv_opcode(*words);
    const bool atomic = opcode >= SpvOpAtomicLoad && opcode <= SpvOpAtomicXor;
    if (!atomic && opcode != SpvOpLoad && opcode != SpvOpStore)
        return;
    const bool has_result = opcode != SpvOpStore && opcode != SpvOpAtomicStore;
    const uint32_t slot = ids[words[has_result ? 3 : 1]].slot;
    if (slot && atomic)
        found->uses[slot - 1] |= opcode == SpvOpAtomicIAdd ? ADDS : OTHER_ATOMICS;
    else if (slot)
        found->uses[slot - 1] |= has_result ? LOADS : STORES;
}

static shader_facts examine(const embedded_file *shader) {
    const spirv_module module = {shader->data, shader->size / WORD};
    cr_assert(spirv_is_well_formed(module));
    id_facts *ids = kept(calloc(module.words[SPIRV_BOUND_WORD], sizeof *ids), free);
    shader_facts found = {0};
    FOR_EACH_INSTRUCTION (at, module) {
        note_declaration(ids, module.words + at);
        note_use(ids, module.words + at, &found);
        if (spirv_opcode(module.words[at]) == SpvOpVariable)
            note_variable(ids, module.words + at, &found);
    }
    return found;
}

static bool describes(stage_access access, unsigned uses) {
    static const unsigned exactly[] = {[ACCESS_READ] = LOADS,
                                       [ACCESS_WRITE] = STORES,
                                       [ACCESS_UPDATE] = LOADS | STORES,
                                       [ACCESS_SUM] = ADDS};
    return access == ACCESS_ATOMIC ? uses && !(uses & (LOADS | STORES)) : uses == exactly[access];
}

/* What is wrong with the declaration, or "". */
static const char *discrepancy(const stage *declared, const embedded_file *table) {
    const embedded_file *shader = embedded_find(table, declared->name);
    if (!shader)
        return "it has no shader";
    const shader_facts found = examine(shader);
    /* A list's stage may use none, and then the optimiser removes them. */
    if (found.push_bytes && found.push_bytes != push_constant_bytes(declared))
        return formatted("push constants are %zu bytes in GLSL", found.push_bytes);
    for (size_t i = 0; i < STAGE_MAX_SLOTS; i++) {
        const stage_slot *slot = &declared->slots[i];
        if (i >= declared->slot_count && found.uses[i])
            return formatted("binding %zu is not declared", i);
        if (i < declared->slot_count && !describes(slot->access, found.uses[i]))
            return formatted("slot %s is declared wrongly; the shader's uses:%s%s%s", slot->name,
                             found.uses[i] & LOADS ? " load" : "",
                             found.uses[i] & STORES ? " store" : "",
                             found.uses[i] & (ADDS | OTHER_ATOMICS) ? " atomic" : "");
        if (i < declared->slot_count && found.element_bytes[i] != slot->element_bytes)
            return formatted("%s is %zu bytes in GLSL", slot->type, found.element_bytes[i]);
    }
    return "";
}

typedef struct {
    stage stages[MOST_STAGES];
    size_t count;
} stage_list;

static const stage *find_stage(const stage_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->stages[i].name, name) == 0)
            return &list->stages[i];
    return NULL;
}

static void add_stages(const plan *source, stage_list *list) {
    for (size_t i = 0; i < source->dispatch_count; i++)
        if (!find_stage(list, source->dispatches[i].stage->name)) {
            cr_assert_lt(list->count, MOST_STAGES);
            list->stages[list->count++] = *source->dispatches[i].stage;
        }
}

static const stage_list *stock_stages(void) {
    static stage_list list;
    for (scene *const *stock = stock_scenes_loaded(); *stock; stock++) {
        failure why;
        world *built = world_create(*stock, (world_options){.ref.threads = 1}, &why);
        tuned_form *tuned = built ? form_of(built, "tuned", true, &why) : NULL;
        cr_assert_not_null(tuned, "%s", why.message);
        add_stages(&tuned->plan, &list);
        form_destroy(tuned);
        world_destroy(built);
    }
    return &list;
}

Test(declarations, every_stage_declares_just_what_its_shaders_do) {
    const stage_list *list = stock_stages();
    for (const stage *declared = list->stages; declared < list->stages + list->count; declared++) {
        const char *exact = discrepancy(declared, embedded_exact_shaders);
        const char *native = discrepancy(declared, embedded_native_shaders);
        cr_expect_str_empty(exact, "%s: %s", declared->name, exact);
        cr_expect_str_empty(native, "%s, native: %s", declared->name, native);
    }
}

Test(declarations, every_shader_is_used_by_a_stock_scene) {
    const stage_list *list = stock_stages();
    for (const embedded_file *shader = embedded_exact_shaders; shader->name; shader++)
        cr_expect_not_null(find_stage(list, shader->name), "no scene runs %s", shader->name);
}

Test(declarations, a_wrong_one_would_be_noticed) {
    const stage *truth = find_stage(stock_stages(), "lab.exchange");
    cr_assert_not_null(truth);
    stage spoiled = *truth;
    spoiled.argument_bytes += WORD;
    cr_expect_str_not_empty(discrepancy(&spoiled, embedded_exact_shaders));
    spoiled = *truth;
    spoiled.slot_count--;
    cr_expect_str_not_empty(discrepancy(&spoiled, embedded_exact_shaders));
    for (size_t i = 0; i < truth->slot_count; i++) {
        spoiled = *truth;
        spoiled.slots[i].element_bytes += WORD;
        cr_expect_str_not_empty(discrepancy(&spoiled, embedded_exact_shaders));
        spoiled = *truth;
        spoiled.slots[i].access =
            truth->slots[i].access == ACCESS_READ ? ACCESS_UPDATE : ACCESS_READ;
        cr_expect_str_not_empty(discrepancy(&spoiled, embedded_exact_shaders));
    }
}
