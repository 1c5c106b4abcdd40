#include "conformance/spirv/search.h"

#include "core/common_stages.h"

#include <stdlib.h>
#include <time.h>

enum { TRACE_WORDS = 1 << 20, FIRST_CAPACITY = 1 << 8, MOST_PARTS = 8, MOST_GROUPS_TRIED = 8 };
/* Of one search. The seconds are the processor's, so that a busy machine names as much. */
enum { MOST_RUNS = 1024, MOST_SECONDS = 20 };

uint32_t suspect_groups(const suspect *source) {
    return (plan_live_count(source->before, source->work) + GROUP_SIZE - 1) / GROUP_SIZE;
}

static bool fails_with(isolated_dispatch *run, uint64_t kept, bool *fails, failure *why) {
    drawn_rewrite drawn[MOST_REWRITES];
    divergence found = {0};
    const bool good =
        isolated_load(run, generated_module(run->source->form, run->declared.name, kept, drawn),
                      why) &&
        isolated_run(run, &found, why);
    *fails = found.count > 0;
    return good;
}

/* Delta debugging: tries to drop ever smaller runs, and single ones until none can go. */
bool reduce_rewrites(const suspect *source, uint64_t *kept, failure *why) {
    isolated_dispatch *run = isolated_create(source, 0, ACCESS_READ, why);
    bool good = run != NULL;
    for (uint32_t length = MOST_REWRITES; good && length;) {
        const uint64_t before = *kept, ones = UINT64_MAX >> (MOST_REWRITES - length);
        for (uint32_t first = 0; good && first < MOST_REWRITES; first += length) {
            const uint64_t rest = *kept & ~(ones << first);
            bool fails = false;
            good = rest == *kept || fails_with(run, rest, &fails, why);
            *kept = fails ? rest : *kept;
        }
        length = length == 1 && *kept != before ? 1 : length / 2;
    }
    isolated_destroy(run);
    return good;
}

typedef struct {
    isolated_dispatch *run;
    recording_plan recorded;
    clock_t start;
    bool still_wrong, finished;
    uint32_t runs;
} recording_search;

/* Follows the window's invocations up to one that needs more room, and moves the window there. */
static bool follow_window(follower *reader, trace_window *window, failure *why) {
    const uint32_t *region = isolated_spare(&reader->run->actual) + WORDS_OF(trace_window);
    for (; window->count && reader->best.strength < EVIDENCE_COMPUTATION;
         window->count--, window->first++, region += window->capacity) {
        const bool overflows = *region > window->capacity;
        if (overflows && window->capacity < TRACE_WORDS) {
            while (window->capacity < *region && window->capacity < TRACE_WORDS)
                window->capacity *= 2;
            return true;
        }
        const uint32_t end = overflows ? window->capacity - TRACE_CHUNK : *region;
        if (end && !follower_take(reader, window->first, region + 1, end - 1, why))
            return false;
    }
    return true;
}

static bool follow_range(recording_search *self, follower *reader, uint32_t first, uint32_t end,
                         failure *why) {
    trace_window window = {first, .capacity = FIRST_CAPACITY};
    while (window.first < end && self->still_wrong &&
           reader->best.strength < EVIDENCE_COMPUTATION) {
        self->finished =
            self->runs++ < MOST_RUNS && (clock() - self->start) / CLOCKS_PER_SEC < MOST_SECONDS;
        if (!self->finished)
            return true;
        const uint32_t room = TRACE_WORDS / window.capacity;
        window.count = end - window.first < room ? end - window.first : room;
        memcpy(isolated_spare(&self->run->before), &window, sizeof window);
        divergence found;
        if (!isolated_run(self->run, &found, why))
            return false;
        self->still_wrong = found.count > 0;
        if (self->still_wrong && !follow_window(reader, &window, why))
            return false;
    }
    return true;
}

/* Starts at the group of the wrong element, which in most stages is the one that wrote it. */
static bool record_part(recording_search *self, instruction_search *result, failure *why) {
    const suspect *source = self->run->source;
    const uint32_t groups = suspect_groups(source), size = self->recorded.group_size;
    const uint32_t start = groups ? source->found.element / GROUP_SIZE % groups * size : 0;
    recording_choose(&self->recorded);
    self->still_wrong = true;
    follower reader;
    const bool good = follower_open(&reader, &self->recorded, self->run, why) &&
                      isolated_load(self->run, with_recording(&self->recorded), why) &&
                      follow_range(self, &reader, start, groups * size, why) &&
                      follow_range(self, &reader, 0, start, why);
    if (good && self->still_wrong &&
        (self->finished || reader.best.strength == EVIDENCE_COMPUTATION)) {
        result->found = reader.best;
        json_incref(result->found.json);
    }
    follower_close(&reader);
    return good;
}

/* The first instruction at or past that share of the code. */
static const uint32_t *part_start(const spirv_index *index, size_t part, size_t parts) {
    const size_t offset = index->code + (index->module.count - index->code) * part / parts;
    FOR_EACH_IN_CODE (instruction, index)
        if (instruction >= index->module.words + offset)
            return instruction;
    return index->module.words + index->module.count;
}

/* Recording can hide a miscompilation. While it does, ever smaller parts are recorded. */
bool search_instruction(const suspect *source, const spirv_index *index, instruction_search *result,
                        failure *why) {
    recording_search self = {
        isolated_create(source, WORDS_OF(trace_window) + TRACE_WORDS, ACCESS_UPDATE, why),
        {index, .group_size = generated_group_size(source->form, index),
         .recorded = allocate(index->bound, sizeof(bool), why)},
        clock(),
        .finished = true};
    *result = (instruction_search){.hidden = true};
    bool good = self.run && self.recorded.recorded;
    for (size_t parts = 1; good && result->hidden && parts <= MOST_PARTS; parts *= 2) {
        result->hidden = false;
        self.recorded.binding = (uint32_t)self.run->declared.slot_count - 1;
        for (size_t part = 0; good && self.finished && !result->found.json && part < parts;
             part++) {
            self.recorded.begin = part_start(index, part, parts);
            self.recorded.end = part_start(index, part + 1, parts);
            good = record_part(&self, result, why);
            result->hidden = !result->found.json && (result->hidden || !self.still_wrong);
        }
    }
    result->cut_short = !self.finished;
    free(self.recorded.recorded);
    isolated_destroy(self.run);
    return good;
}

/* The spare lane is the extent of a list of one group, so the push constants stay as they were. */
static bool run_group(isolated_dispatch *alone, const spirv_index *index, uint32_t group,
                      divergence *found, failure *why) {
    plan_copy_lanes(&alone->expected, &alone->before, alone->written);
    ref_run_elements(&alone->expected, alone->work, group * GROUP_SIZE, (group + 1) * GROUP_SIZE);
    const list_extent one_group = extent_of(1);
    memcpy(isolated_spare(&alone->before), &one_group, sizeof one_group);
    alone->call.extent_slot = (uint8_t)alone->declared.slot_count;
    return isolated_load(alone, as_group(index->module, group), why) &&
           isolated_run(alone, found, why);
}

bool search_group(const suspect *source, const spirv_index *index, uint32_t *group,
                  isolated_dispatch **alone, divergence *found, failure *why) {
    const uint32_t groups = suspect_groups(source);
    *alone = NULL;
    /* `ref` need not divide the work of invocations that cooperate as the shader does. */
    for (uint32_t tried = 0;
         tried < groups && tried < MOST_GROUPS_TRIED && !invocations_cooperate(index);
         tried++, ++*group) {
        *group %= groups;
        *alone = isolated_create(source, WORDS_OF(list_extent), ACCESS_READ, why);
        const bool good = *alone && run_group(*alone, index, *group, found, why);
        if (good && found->count)
            return true;
        isolated_destroy(*alone);
        *alone = NULL;
        if (!good)
            return false;
    }
    return true;
}
