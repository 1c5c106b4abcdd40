/* Deals the work of every blast out to substeps. Work is counted in voxel steps, at what it would
 * cost if nothing ended early, so a run's length is known before it starts. Blasts take turns, a
 * round at a time: a ring of columns, a spiral of rays, or a level. */
#include "systems/crater/nearby.h"

#include <limits.h>
#include <stdlib.h>

enum { TOUCHING_SQUARED = 3 /* to the corner of a neighbour */, MK1_RADIUS_PER_RAG = 8 };

/* A blast, and how far its scheduling has got. */
typedef struct {
    size_t index;
    const crater_blast *blast;
    nearby_list chunks, columns;
    uint32_t energies;     /* of the last level, in crater.rays */
    uint32_t ring_substep; /* where its last ring ended */
    bool at_once;          /* its work goes in the present substep, whatever the budget */
    bool finished;
} progress;

typedef struct {
    crater_scene *crater;
    crater_schedule *schedule;
    uint32_t substep;
    uint64_t spent;  /* in that substep */
    failure trouble; /* once set, nothing more is added */
} planner;

/* Items are what a slice cannot part: a ray, a column, or the words of a chunk. */
typedef struct {
    size_t items;
    uint32_t item_cost, item_elements;
} workload;

static void append(planner *self, word_list *list, uint32_t word) {
    uint32_t *all =
        self->trouble.code ? NULL : grow(list->items, list->count, sizeof *all, &self->trouble);
    if (!all)
        return;
    list->items = all;
    all[list->count++] = word;
}

static void start_substep(planner *self) {
    self->substep += self->spent > 0;
    self->spent = 0;
}

/* Work that fits shares the present substep; other work starts a new one. */
static crater_phase add_phase(planner *self, const progress *own, crater_phase phase,
                              workload work) {
    if (!work.items || self->trouble.code)
        return phase;
    const uint64_t budget = (uint64_t)self->crater->budget;
    if (!own->at_once && self->spent + work.items * work.item_cost > budget)
        start_substep(self);
    const size_t fitting = budget / work.item_cost;
    const size_t slice = own->at_once || work.items < fitting ? work.items : fitting;
    const size_t full_slices = (work.items - 1) / slice;
    phase.blast = own->index;
    phase.during = (substep_range){self->substep, (uint32_t)full_slices + 1};
    phase.arguments.job = (crater_job){.first_substep = self->substep,
                                       .slice = (uint32_t)slice * work.item_elements,
                                       .total = (uint32_t)work.items * work.item_elements};
    self->substep += (uint32_t)full_slices;
    self->spent += (work.items - full_slices * slice) * work.item_cost;

    crater_schedule *schedule = self->schedule;
    crater_phase *all = grow(schedule->phases, schedule->phase_count, sizeof *all, &self->trouble);
    if (all) {
        schedule->phases = all;
        all[schedule->phase_count++] = phase;
    }
    return phase;
}

/* Moves chunks from the front of a list for as long as they are within both bounds. */
static size_t take(planner *self, nearby_list *from, word_list *to, int nearest_squared,
                   int farthest) {
    const size_t first = from->taken;
    for (; from->taken < from->count; from->taken++) {
        const nearby_chunk *next = &from->items[from->taken];
        if (next->nearest_squared > nearest_squared || next->farthest > farthest)
            break;
        append(self, to, next->listed);
    }
    return from->taken - first;
}

static void release(planner *self, progress *own, int nearest_squared, int farthest) {
    crater_schedule *schedule = self->schedule;
    crater_phase phase = {crater_release_stage(),
                          .arguments.release.first_chunk = (uint32_t)schedule->chunks.count};
    const size_t count = take(self, &own->chunks, &schedule->chunks, nearest_squared, farthest);
    phase = add_phase(self, own, phase, (workload){count, CRATER_CHUNK_VOXELS, CRATER_CHUNK_WORDS});
    for (uint32_t i = 0; !self->trouble.code && i < count; i++)
        append(self, &schedule->released_in,
               phase.during.first + i * CRATER_CHUNK_WORDS / phase.arguments.job.slice);
    own->finished = own->chunks.taken == own->chunks.count;
}

/* A chunk is no nearer than its column, so a ring's chunks are final once its columns are. */
static void add_ring(planner *self, progress *own, int outer_squared) {
    enum { SPARED = 5 };
    const crater_blast *blast = own->blast;
    const crater_phase phase = {
        crater_shape_stage(),
        .arguments.shape = {.first_column = (uint32_t)self->schedule->columns.count,
                            .raggedness = blast->algorithm == MK1
                                              ? (uint32_t)(blast->radius + MK1_RADIUS_PER_RAG - 1) /
                                                    MK1_RADIUS_PER_RAG
                                              : 0,
                            .seed = self->crater->seed + (uint32_t)own->index,
                            .resistant = blast->algorithm >= MK2 ? CRATER_RESISTANT : 0,
                            .spared = blast->algorithm == MK3 ? SPARED : 0}};
    const size_t count =
        take(self, &own->columns, &self->schedule->columns, outer_squared, INT_MAX);
    add_phase(self, own, phase,
              (workload){count * CRATER_CHUNK_COLUMNS, 2 * (uint32_t)blast->radius, 1});
    release(self, own, outer_squared, INT_MAX);
}

static uint32_t reserve(uint64_t *words, uint32_t count) {
    *words += count;
    return (uint32_t)(*words - count);
}

static void add_spiral(planner *self, progress *own) {
    const uint32_t rays = crater_spiral_rays(own->blast->radius);
    const uint64_t rise = UINT64_MAX / (rays - 1);
    const workload work = {rays, (uint32_t)own->blast->radius, 1};
    crater_phase phase = {
        crater_pierce_stage(),
        .arguments.spiral = {.headings = reserve(&self->schedule->heading_words, rays),
                             .rise = (uint32_t)(rise >> 32),
                             .rise_fraction = (uint32_t)rise}};
    if (own->blast->algorithm == MK4) {
        phase.arguments.spiral.reaches = reserve(&self->schedule->ray_words, rays);
        phase.stage = crater_trace_stage();
        add_phase(self, own, phase, work);
        phase.stage = crater_erase_stage();
    }
    add_phase(self, own, phase, work);
    release(self, own, INT_MAX, INT_MAX);
}

/* The next level still steps aside at this one's last d, so only what is nearer is final. */
static void add_level(planner *self, progress *own, uint32_t level) {
    const uint32_t side = 1u << level, rays = CRATER_WEDGES * CRATER_WEDGE_RAYS(side);
    const bool is_last = (int)side >= own->blast->radius - 1;
    const uint32_t parents = own->energies;
    own->energies = reserve(&self->schedule->ray_words, is_last ? 0 : rays);
    const crater_phase phase = {crater_split_stage(), .arguments.split = {.level = level,
                                                                          .parents = parents,
                                                                          .children = own->energies,
                                                                          .is_last = is_last}};
    add_phase(self, own, phase, (workload){rays, side - side / 2, 1});
    release(self, own, INT_MAX, is_last ? INT_MAX : (int)side - 1);
}

/* What a blast does in the first substep, whatever the budget. Mk6 shows itself at once by letting
 * the chunks around the burst out early; they come again when they are final. */
static void add_opening(planner *self, progress *own) {
    own->at_once = true;
    if (own->blast->algorithm <= MK1)
        add_ring(self, own, INT_MAX);
    if (own->blast->algorithm == MK6)
        add_level(self, own, 0);
    if (own->blast->algorithm == MK6 && !own->finished) {
        release(self, own, TOUCHING_SQUARED, INT_MAX);
        own->chunks.taken = 0;
        own->finished = false;
    }
    own->at_once = false;
}

/* Mk2 and Mk3 creep outward, a ring a substep at most, however large the budget. */
static void add_slow_ring(planner *self, progress *own, int outer_squared) {
    if (own->columns.taken && own->ring_substep == self->substep)
        start_substep(self);
    add_ring(self, own, outer_squared);
    own->ring_substep = self->substep;
}

static void add_round(planner *self, progress *own, int round) {
    const int ring = round * CRATER_CHUNK_SIDE;
    if (own->blast->algorithm == MK6)
        add_level(self, own, (uint32_t)round);
    else if (own->blast->algorithm >= MK4)
        add_spiral(self, own);
    else
        add_slow_ring(self, own, ring * ring);
}

static void add_blasts(planner *self, progress *all, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const voxel_grid *grid = &self->crater->grid;
        all[i] = (progress){i, .blast = &self->crater->blasts[i]};
        if (!crater_list_nearby(grid, all[i].blast, false, &all[i].chunks, &self->trouble) ||
            !crater_list_nearby(grid, all[i].blast, true, &all[i].columns, &self->trouble))
            return;
        all[i].finished = !all[i].chunks.count;
        if (!all[i].finished)
            add_opening(self, &all[i]);
    }
    for (int round = 1, busy = true; busy; round++) {
        busy = false;
        for (size_t i = 0; i < count; i++) {
            if (!all[i].finished)
                add_round(self, &all[i], round);
            busy |= !all[i].finished;
        }
    }
}

static uint32_t most_in_one_substep(const word_list *substeps) {
    uint32_t most = 1;
    for (size_t i = 0; i + most < substeps->count; i++)
        while (i + most < substeps->count && substeps->items[i + most] == substeps->items[i])
            most++;
    return most;
}

bool crater_make_schedule(crater_scene *crater, failure *why) {
    crater_schedule *schedule = &crater->schedule;
    planner self = {crater, .schedule = schedule};
    progress all[CRATER_MAX_BLASTS] = {0};
    add_blasts(&self, all, crater->blast_count);
    for (size_t i = 0; i < crater->blast_count; i++) {
        free(all[i].chunks.items);
        free(all[i].columns.items);
    }
    if (self.trouble.code) {
        *why = self.trouble;
        return false;
    }
    schedule->substeps = self.substep + 1;
    schedule->outbox_chunks = most_in_one_substep(&schedule->released_in);
    if (schedule->heading_words > CRATER_MAX_LANE_WORDS ||
        schedule->ray_words > CRATER_MAX_LANE_WORDS ||
        schedule->outbox_chunks > CRATER_MAX_LANE_WORDS / CRATER_CHUNK_WORDS)
        return FAIL(why, FAILURE_INPUT,
                    "these blasts need a lane of over 128 MiB; use fewer, or smaller radii");
    return true;
}

void crater_release_schedule(crater_schedule *schedule) {
    free(schedule->phases);
    free(schedule->columns.items);
    free(schedule->chunks.items);
    free(schedule->released_in.items);
}
