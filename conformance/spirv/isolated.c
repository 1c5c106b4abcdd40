#include "conformance/spirv/isolated.h"

#include "conformance/spirv/generate.h"

#include <stdlib.h>

static void copy_lane(plan *target, const lane *source) {
    const lane *made = plan_add_lane(target, source->name, source->kind, source->type,
                                     source->count, source->planes);
    if (made)
        memcpy(made->data, source->data, lane_bytes(source));
}

static void copy_lanes(isolated_dispatch *self) {
    const suspect *source = self->source;
    for (size_t slot = 0; slot < self->declared.slot_count; slot++) {
        const size_t index = self->call.lanes[slot];
        const lane *copied = plan_find_lane(&self->before, source->before->lanes[index].name);
        self->call.lanes[slot] =
            (uint16_t)(copied ? (size_t)(copied - self->before.lanes) : self->before.lane_count);
        if (self->declared.slots[slot].access != ACCESS_READ)
            lane_set_add(&self->written, self->call.lanes[slot]);
        if (copied)
            continue;
        copy_lane(&self->before, &source->before->lanes[index]);
        copy_lane(&self->actual, &source->before->lanes[index]);
        copy_lane(&self->expected, &source->after->lanes[index]);
    }
}

isolated_dispatch *isolated_create(const suspect *source, uint32_t spare_words,
                                   stage_access spare_access, failure *why) {
    isolated_dispatch *self = allocate(1, sizeof *self, why);
    if (!self)
        return NULL;
    self->source = source;
    self->call = source->before->dispatches[source->work.dispatch];
    self->declared = *self->call.stage;
    self->call.stage = &self->declared;
    self->work = source->work;
    self->work.dispatch = 0;
    copy_lanes(self);
    if (spare_words) {
        self->call.lanes[self->declared.slot_count] = (uint16_t)self->before.lane_count;
        self->declared.slots[self->declared.slot_count++] =
            (stage_slot){"spare", "uint", spare_access, sizeof(uint32_t)};
    }
    plan *const plans[] = {&self->before, &self->expected, &self->actual};
    bool good = true;
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        if (spare_words)
            plan_add_lane(plans[i], "spare", LANE_STATE, LANE_UINT, spare_words, 1);
        plans[i]->dispatches = &self->call;
        plans[i]->dispatch_count = 1;
        good = good && plan_check(plans[i], why);
    }
    if (!good)
        isolated_destroy(self);
    return good ? self : NULL;
}

static void unload(isolated_dispatch *self) {
    if (self->runner)
        self->runner->destroy(self->runner);
    self->runner = NULL;
    free(self->code.words);
    self->code = (word_list){0};
}

void isolated_destroy(isolated_dispatch *self) {
    if (!self)
        return;
    unload(self);
    plan *const plans[] = {&self->before, &self->expected, &self->actual};
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        plans[i]->dispatches = NULL;
        plan_release(plans[i]);
    }
    free(self);
}

uint32_t *isolated_spare(const plan *source) {
    return source->lanes[source->lane_count - 1].data;
}

bool isolated_load(isolated_dispatch *self, word_list code, failure *why) {
    const suspect *source = self->source;
    unload(self);
    self->code = generated_binding(source->form, code);
    if (!self->code.words)
        return FAIL(why, FAILURE_MEMORY, "out of memory while rewriting %s", self->declared.name);
    self->shaders[0] =
        (embedded_file){self->declared.name, self->code.words, self->code.count * sizeof(uint32_t)};
    heartbeat_send(source->sign, 1, 1);
    self->runner =
        gpu_backend_create(source->device, &self->actual, MATH_EXACT, self->shaders, why);
    return self->runner != NULL;
}

bool isolated_run(isolated_dispatch *self, divergence *found, failure *why) {
    const lane_set all = plan_select(&self->actual, LANE_ANY_KIND);
    plan_copy_lanes(&self->actual, &self->before, all);
    heartbeat_send(self->source->sign, 1, 1);
    const job work = {all, &self->work, 1,
                      .download = plan_touched(&self->actual, &self->work, 1, true)};
    if (!self->runner->execute(self->runner, &work, why))
        return false;
    *found = first_difference(&self->expected, &self->actual, self->written);
    found->substep = self->work.substep;
    found->stage = self->declared.name;
    return true;
}
