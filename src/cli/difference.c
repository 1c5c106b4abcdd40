/* A recording has only a hash for each substep. So a lane and an element can be named only from
 * snapshots, or if this machine's two back ends part as the recordings do. */
#include "cli/difference.h"

#include "conformance/divergence.h"
#include "conformance/verdict.h"
#include "core/hash.h"
#include "formats/json.h"

#include <stdlib.h>

typedef struct {
    const char *const *paths;
    opened_world sides[2];
    text words;
    json_t *divergence; /* NULL while they agree */
} comparison;

static options on_ref(const options *given) {
    options changed = *given;
    changed.backend = BACKEND_REF;
    changed.math = NOT_GIVEN;
    changed.device = changed.icd = NULL;
    changed.validate = false;
    return changed;
}

static bool format_of(const char *path, archive_format *format, failure *why) {
    size_t size = 0;
    char *content = os_read_file(path, ARCHIVE_MAX_BYTES, &size, why);
    if (!content)
        return false;
    *format = archive_is(SNAPSHOT_FORMAT, content, size) ? SNAPSHOT_FORMAT : RECORDING_FORMAT;
    const bool known = archive_is(*format, content, size);
    free(content);
    return known || FAIL(why, FAILURE_INPUT, "%s: neither a recording nor a snapshot", path);
}

static bool are_comparable(const comparison *self, failure *why) {
    const world *first = self->sides[0].world, *second = self->sides[1].world;
    bool alike = first->constants_hash == second->constants_hash &&
                 first->plan.lane_count == second->plan.lane_count;
    for (size_t i = 0; alike && i < first->plan.lane_count; i++)
        alike = first->plan.lanes[i].count == second->plan.lanes[i].count &&
                first->plan.lanes[i].planes == second->plan.lanes[i].planes;
    if (!alike)
        return FAIL(why, FAILURE_INPUT, "%s and %s are of different scenes; expected one",
                    self->paths[0], self->paths[1]);
    return first->substep == second->substep ||
           FAIL(why, FAILURE_INPUT, "%s is of substep %u and %s of substep %u; expected the same",
                self->paths[0], first->substep, self->paths[1], second->substep);
}

/* As everywhere, a state is put down to the substep that made it. */
static void compare_states(comparison *self, const world *first, const world *second) {
    divergence found =
        first_difference(&first->plan, &second->plan, plan_select(&first->plan, LANE_STATE));
    found.substep = first->substep ? first->substep - 1 : 0;
    if (!found.count)
        return;
    divergence_describe(&self->words, &first->plan, &found);
    self->divergence = divergence_json(&first->plan, &found);
}

typedef struct {
    uint32_t substeps; /* that agree */
    bool parts, by_command;
    uint64_t hashes[2];
} parting;

static bool compare_entries(comparison *self, parting *found, failure *why) {
    cursor *bodies[] = {&self->sides[0].rest, &self->sides[1].rest};
    const cursor before[] = {*bodies[0], *bodies[1]};
    bool good = true, has_command = false;
    for (size_t i = 0; good && i < COUNT_OF(bodies); i++) {
        recorded_entry entry;
        good = recording_take_entry(bodies[i], self->paths[i], &entry, why);
        has_command |= entry.is_command;
        found->hashes[i] = entry.hash;
        recording_release_entry(&entry);
    }
    const size_t length = before[0].left - bodies[0]->left;
    found->parts = good && (length != before[1].left - bodies[1]->left ||
                            memcmp(before[0].at, before[1].at, length) != 0);
    found->by_command = has_command;
    found->substeps += !found->parts && !has_command;
    return good;
}

static bool replay_to(const options *given, const parting *found, opened_world *opened,
                      failure *why) {
    replay_outcome outcome;
    return open_saved_world(given, RECORDING_FORMAT, given->words[0], opened, why) &&
           recording_replay_some(&opened->rest, given->words[0], opened->world, found->substeps + 1,
                                 &outcome, why);
}

static void advise(comparison *self, const parting *found, uint64_t own_hash) {
    const uint32_t substep = self->sides[0].world->substep + found->substeps;
    text_add(&self->words,
             "substep %u is the first that differs: hash " HASH_FORMAT " and " HASH_FORMAT, substep,
             found->hashes[0], found->hashes[1]);
    for (size_t i = 0; i < COUNT_OF(found->hashes); i++)
        if (found->hashes[i] == own_hash)
            text_add(&self->words, "; ref agrees here with %s", self->paths[i]);
    text_add(
        &self->words,
        ". For the lane and the element, add --backend vulkan on the machine that is wrong. Or "
        "replay each file where it was made with --steps %u --save FILE, and --diff those",
        found->substeps + 1);
    self->divergence = json_pack("{sI so so}", "substep", (json_int_t)substep, "expected",
                                 json_sprintf(HASH_FORMAT, found->hashes[0]), "actual",
                                 json_sprintf(HASH_FORMAT, found->hashes[1]));
}

static bool find_lane(comparison *self, const options *given, const parting *found,
                      opened_world *on_device, failure *why) {
    const options plain = on_ref(given);
    opened_world reference = {0};
    const bool tries_device = given->backend == BACKEND_VULKAN;
    const bool good = replay_to(&plain, found, &reference, why) &&
                      (!tries_device || replay_to(given, found, on_device, why));
    const world *own[] = {reference.world, on_device->world};
    for (size_t first = 0; good && tries_device && first < COUNT_OF(own); first++)
        if (world_hash(own[first]) == found->hashes[0] &&
            world_hash(own[!first]) == found->hashes[1])
            compare_states(self, own[first], own[!first]);
    if (good && !self->divergence)
        advise(self, found, world_hash(reference.world));
    close_world(&reference);
    return good;
}

static bool compare_recordings(comparison *self, const options *given, opened_world *on_device,
                               failure *why) {
    cursor *first = &self->sides[0].rest, *second = &self->sides[1].rest;
    const uint32_t maths[] = {archive_take_word(first), archive_take_word(second)};
    if (maths[0] != MATH_EXACT || maths[1] != MATH_EXACT)
        return FAIL(why, FAILURE_INPUT,
                    "%s: recorded with native math, whose bits may differ by "
                    "right; expected exact math",
                    self->paths[maths[0] == MATH_EXACT]);
    parting found = {0};
    while (first->left && second->left && !found.parts)
        if (!compare_entries(self, &found, why))
            return false;
    if (found.parts && !found.by_command)
        return find_lane(self, given, &found, on_device, why);
    const uint32_t substep = self->sides[0].world->substep + found.substeps;
    if (found.parts) {
        text_add(&self->words, "they were given different commands before substep %u", substep);
        self->divergence = json_pack("{sI sb}", "substep", (json_int_t)substep, "command", true);
    } else {
        text_add(&self->words, "the same for %u substeps", found.substeps);
        if (first->left || second->left)
            text_add(&self->words, ", where %s ends", self->paths[first->left != 0]);
    }
    return true;
}

json_t *difference_of_files(const options *given, opened_world *on_device, failure *why) {
    comparison self = {.paths = given->words};
    const options plain = on_ref(given);
    archive_format format;
    bool good = format_of(given->words[0], &format, why) &&
                open_saved_world(&plain, format, given->words[0], &self.sides[0], why) &&
                open_saved_world(&plain, format, given->words[1], &self.sides[1], why) &&
                are_comparable(&self, why);
    if (good)
        compare_states(&self, self.sides[0].world, self.sides[1].world);
    if (good && !self.divergence && strcmp(format.name, RECORDING_FORMAT.name) == 0)
        good = compare_recordings(&self, given, on_device, why);
    json_t *result =
        good ? json_pack("{so ss so so?}", "name", json_text(self.sides[0].scene->name), "status",
                         status_names[self.divergence ? STATUS_FAIL : STATUS_PASS], "detail",
                         json_text(self.words.data ? self.words.data : "the same in every lane"),
                         "divergence", self.divergence)
             : NULL;
    free(self.words.data);
    close_world(&self.sides[0]);
    close_world(&self.sides[1]);
    return result;
}
