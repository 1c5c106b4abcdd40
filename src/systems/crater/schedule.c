/* Deals the work of blasts out to substeps, one blast after another. Work is counted in voxel
 * steps, at what it would cost if nothing ended early, so it can all be queued as soon as it is
 * known. */
#include "systems/crater/mask.h"

#include <math.h>
#include <string.h>

#define RAYS_PER_SQUARE_RADIUS (10 * M_PI)
#define SPIRAL_SPACING 3.6
enum { MK1_RADIUS_PER_RAG = 8, MK3_SPARED = 5, TOUCHING_RADIUS = 2 };
enum { OPENING_WORK = 28 * CRATER_CHUNK_VOXELS /* Mk6's first level, and 27 chunks */ };
enum { MOST_WAITING = 1 << 14 /* one-shots */, LONGEST_WAIT = 1 << 24 /* substeps */ };

typedef struct {
    const crater_scene *crater;
    queue *target;    /* or NULL */
    uint32_t substep; /* the last with work in it */
    uint64_t spent;   /* in that substep */
    uint32_t stamp;

    /* Of the blast in hand. */
    crater_slice job;
    bool at_once;             /* its work goes in the present substep, whatever the budget */
    size_t released, reached; /* of the listed chunks */
} planner;

/* Items are what a slice cannot part: a ray, a column, a brick, or the bricks of a chunk. */
typedef struct {
    size_t items;
    uint32_t item_cost, item_elements;
} workload;

static void fit_in_budget(planner *self, uint64_t work) {
    if (self->spent && self->spent + work > (uint64_t)self->crater->budget) {
        self->substep++;
        self->spent = 0;
    }
}

/* Work that fits shares the present substep, and other work starts a new one. `common` is the first
 * member of the stage's arguments. */
static void add_work(planner *self, const stage *ordered, crater_slice *common, workload work) {
    if (!work.items || !work.item_cost)
        return;
    if (!self->at_once)
        fit_in_budget(self, work.items * work.item_cost);
    const size_t budget = (size_t)self->crater->budget, fitting = budget / work.item_cost;
    const size_t slice = self->at_once || work.items < fitting ? work.items : fitting;
    const size_t full_slices = (work.items - 1) / slice;
    *common = self->job;
    common->first_substep = self->substep;
    common->slice = (uint32_t)slice * work.item_elements;
    common->total = (uint32_t)work.items * work.item_elements;
    self->substep += (uint32_t)full_slices;
    self->spent += (work.items - full_slices * slice) * work.item_cost;
    common->spent = (uint32_t)(self->spent < budget ? self->spent : budget);
    if (self->target)
        queue_add_during(self->target, ordered, common->slice, common,
                         (substep_range){common->first_substep, (uint32_t)full_slices + 1});
}

/* Releases the listed chunks up to `end`. An early release has even stamps, and the final odd. */
static void release(planner *self, size_t end, bool is_final) {
    crater_release_params args = {.first_chunk = (uint32_t)self->released,
                                  .stamp = self->stamp + is_final};
    add_work(self, crater_release_stage(), &args.job,
             (workload){end - self->released, CRATER_CHUNK_VOXELS, CRATER_CHUNK_BRICKS});
    if (is_final)
        self->released = end;
}

static size_t end_of_ring(const nearby_list *list, size_t from, size_t most, int ring) {
    while (from < most && voxel_squared(crater_offset(list->listed[from])) <= ring * ring)
        from++;
    return from;
}

/* Mk0 to Mk3. A chunk is no nearer than its column, so a ring's chunks are final once its columns
 * are. Mk2 and Mk3 creep outward, a ring a substep at most, however large the budget. */
static void add_rings(planner *self, const crater_action *blast) {
    const crater_scene *crater = self->crater;
    const uint32_t radius = (uint32_t)blast->radius;
    crater_shape_params args = {
        .depth = blast->algorithm == MK0 ? radius * CRATER_TENTHS : radius,
        .deepening = blast->algorithm == MK3 ? CRATER_TENTHS : 0,
        .raggedness =
            blast->algorithm == MK1 ? (radius + MK1_RADIUS_PER_RAG - 1) / MK1_RADIUS_PER_RAG : 0,
        .seed = crater->seed,
        .resistant = blast->algorithm >= MK2 ? CRATER_RESISTANT : 0,
        .spared = blast->algorithm == MK3 ? MK3_SPARED : 0};
    if (args.deepening)
        add_work(self, crater_sound_stage(), &(crater_slice){0}, (workload){1, radius, 1});
    const size_t columns =
        crater_count_reached(&crater->columns, grid_box(&crater->grid),
                             (voxel){blast->burst.x, 0, blast->burst.z}, blast->radius);
    self->at_once = blast->algorithm <= MK1;
    for (int ring = self->at_once ? CRATER_AXIS_BIAS : 1; self->released < self->reached; ring++) {
        if (self->released)
            fit_in_budget(self, (uint64_t)crater->budget);
        const size_t end = end_of_ring(&crater->columns, args.first_column, columns, ring);
        add_work(self, crater_shape_stage(), &args.job,
                 (workload){(end - args.first_column) * CRATER_CHUNK_COLUMNS, 2 * radius, 1});
        args.first_column = (uint32_t)end;
        release(self, end_of_ring(&crater->chunks, self->released, self->reached, ring), true);
    }
}

static void add_spiral(planner *self, const crater_action *blast) {
    const uint32_t rays = (uint32_t)(RAYS_PER_SQUARE_RADIUS * blast->radius * blast->radius);
    const uint64_t rise = UINT64_MAX / (rays - 1);
    const workload work = {rays, (uint32_t)blast->radius, 1};
    crater_spiral_params args = {.rise = (uint32_t)(rise >> 32),
                                 .rise_fraction = (uint32_t)rise,
                                 .winding = (uint32_t)round(SPIRAL_SPACING * sqrt(rays) / M_PI_2)};
    add_work(self, crater_trace_stage(), &args.job, work);
    if (blast->algorithm == MK4)
        add_work(self, crater_erase_stage(), &args.job, work);
    release(self, self->reached, true);
}

static uint32_t rays_of_level(uint32_t level) {
    return CRATER_WEDGES * CRATER_WEDGE_RAYS(1u << level);
}

static bool is_last_level(uint32_t level, int radius) {
    return 1 << level >= radius - 1;
}

uint32_t crater_kept_rays(int radius) {
    uint32_t count = 0;
    for (uint32_t level = 0; !is_last_level(level, radius); level++)
        count += rays_of_level(level);
    return count;
}

/* The next level still steps aside at this one's last d, so only what is nearer is final. */
static size_t end_of_level(const planner *self, voxel burst, int side) {
    const voxel_box passed = box_grown(box_of_cube(burst, 1), side - 1);
    size_t end = self->released;
    for (; end < self->reached; end++) {
        const voxel_box chunk = crater_nearby_chunk(burst, self->crater->chunks.listed[end]);
        if (box_volume(box_overlap(chunk, passed)) < CRATER_CHUNK_VOXELS)
            break;
    }
    return end;
}

/* Mk6 shows itself at once, by releasing the chunks around the burst early as well. */
static void add_levels(planner *self, const crater_action *blast) {
    for (crater_split_params args = {0}; !args.is_last; args.level++) {
        const uint32_t side = 1u << args.level, rays = rays_of_level(args.level);
        args.is_last = is_last_level(args.level, blast->radius);
        self->at_once = args.level == 0;
        add_work(self, crater_split_stage(), &args.job, (workload){rays, side - side / 2, 1});
        if (args.is_last)
            release(self, self->reached, true);
        else if (args.level == 0)
            release(self,
                    crater_count_reached(&self->crater->chunks, grid_box(&self->crater->grid),
                                         blast->burst, TOUCHING_RADIUS),
                    false);
        else
            release(self, end_of_level(self, blast->burst, (int)side), true);
        args.parents = args.children;
        args.children += rays;
    }
}

static crater_voxel for_stages(voxel at) {
    return (crater_voxel){at.x, at.y, at.z};
}

crater_slice crater_job_of(const voxel_grid *grid, const crater_action *act) {
    const uint32_t row = CRATER_COST_STEPS << CRATER_COST_FRACTION_BITS,
                   radius = (uint32_t)act->radius;
    return (crater_slice){.size = for_stages(grid->size),
                          .bricks = for_stages(grid->bricks),
                          .burst = for_stages(act->burst),
                          .radius = act->radius,
                          .cost_stride = radius ? (row + radius - 1) / radius : 0,
                          .due = act->due};
}

static crater_repair_params repair_of(const voxel_grid *grid, const crater_action *repair) {
    const voxel_box box = box_overlap(repair->box, grid_box(grid));
    crater_repair_params args = {crater_job_of(grid, repair), for_stages(box.min),
                                 for_stages(box.max)};
    args.job.total = (uint32_t)box_volume(grid_bricks_of(grid, box));
    return args;
}

/* For work that joins the last of a job's, and takes none of the budget. */
static crater_slice job_so_far(const planner *self) {
    const uint64_t budget = (uint64_t)self->crater->budget;
    crater_slice last = self->job;
    last.spent = (uint32_t)(self->spent < budget ? self->spent : budget);
    return last;
}

static substep_range since(const planner *self, uint32_t first) {
    return (substep_range){first, self->substep + 1 - first};
}

static void add_losses(const planner *self, uint32_t first, bool thrown) {
    if (self->target && self->crater->has_mask)
        crater_enqueue_losses(self->crater, self->target, job_so_far(self), thrown,
                              since(self, first));
}

/* What has lost its support goes as if by a second, wider blast. */
static void add_collapse(planner *self, const crater_action *blast) {
    const crater_scene *crater = self->crater;
    const uint32_t first = self->substep;
    self->job.radius += crater->collapse;
    self->at_once = false;
    self->released = 0;
    self->reached = crater_count_reached(&crater->chunks, grid_box(&crater->grid), blast->burst,
                                         self->job.radius);
    if (self->target)
        crater_enqueue_flood(self->target, job_so_far(self), first);
    release(self, self->reached, true);
    self->stamp += 2 * (uint32_t)self->reached;
    add_losses(self, first, false);
}

static void add_blast(planner *self, const crater_action *blast) {
    const crater_scene *crater = self->crater;
    self->released = 0;
    self->reached =
        crater_count_reached(&crater->chunks, grid_box(&crater->grid), blast->burst, blast->radius);
    if (!self->reached)
        return;
    fit_in_budget(self, OPENING_WORK);
    const uint32_t first = self->substep;
    if (blast->algorithm == MK6)
        add_levels(self, blast);
    else if (blast->algorithm >= MK4)
        add_spiral(self, blast);
    else
        add_rings(self, blast);
    self->stamp += 2 * (uint32_t)self->reached;
    add_losses(self, first, true);
    if (crater->collapse)
        add_collapse(self, blast);
}

static void add_act(planner *self, const crater_action *act) {
    if (act->due > self->substep) {
        self->substep = act->due;
        self->spent = 0;
    }
    self->job = crater_job_of(&self->crater->grid, act);
    self->at_once = false;
    if (act->is_repair) {
        const uint32_t first = self->substep;
        crater_repair_params args = repair_of(&self->crater->grid, act);
        add_work(self, crater_repair_stage(), &args.job,
                 (workload){args.job.total, CRATER_BRICK_VOXELS, 1});
        if (self->target && self->crater->has_mask)
            crater_enqueue_update(self->target, job_so_far(self), act->box, since(self, first));
    } else {
        add_blast(self, act);
    }
}

static void add_script(planner *self, uint32_t from_substep) {
    for (size_t i = 0; i < self->crater->script_length; i++)
        if (self->crater->script[i].due >= from_substep)
            add_act(self, &self->crater->script[i]);
    if (self->target && !self->target->trouble.code)
        QUEUE_EDIT(self->target, crater_ledger, "crater.ledger", 0)->stamp = self->stamp;
}

uint32_t crater_enqueue_script(const crater_scene *crater, queue *target) {
    planner self = {crater, target, .stamp = 2 /* 0 is a chunk's that no blast has reached */};
    add_script(&self, 0);
    return self.substep + 1;
}

crater_slice crater_slice_of(const one_shot *queued) {
    crater_slice common;
    memcpy(&common, queued->arguments, sizeof common);
    return common;
}

/* Takes out those of the queue's first `count` one-shots that are not yet due. */
static void withdraw(queue *target, size_t count, uint32_t substep) {
    size_t kept = 0;
    for (size_t i = 0; i < target->count; i++)
        if (i >= count || crater_slice_of(&target->items[i]).due <= substep)
            target->items[kept++] = target->items[i];
    target->count = kept;
}

bool crater_enqueue_blast(const crater_scene *crater, queue *target, const crater_action *blast,
                          failure *why) {
    planner self = {crater, target, blast->due, .stamp = crater_ledger_of(target->plan)->stamp};
    const size_t count = target->count;
    for (size_t i = 0; i < count; i++) {
        const one_shot *queued = &target->items[i];
        if (queued->during.length && crater_slice_of(queued).due <= blast->due) {
            self.substep = queued->during.first + queued->during.length - 1;
            self.spent = crater_slice_of(queued).spent;
        }
    }
    if (count > MOST_WAITING || self.substep - blast->due > LONGEST_WAIT)
        return FAIL(why, FAILURE_INPUT,
                    "blast: those ahead of it still need %u substeps; wait, or raise crater.budget",
                    self.substep - blast->due + 1);
    add_act(&self, blast);
    add_script(&self, blast->due + 1);
    if (!queue_check(target, why))
        return false;
    withdraw(target, count, blast->due);
    return true;
}

void crater_enqueue_repair_now(const crater_scene *crater, queue *target, uint32_t substep,
                               voxel_box box) {
    crater_repair_params args = repair_of(&crater->grid, &(crater_action){substep, .box = box});
    args.job.first_substep = substep;
    queue_add(target, crater_repair_stage(), args.job.total, &args, substep);
    if (crater->has_mask)
        crater_enqueue_update(target, args.job, box, (substep_range){substep, 0});
}
