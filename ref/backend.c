#include "ref/backend.h"

#include "core/os.h"
#include "core/team.h"
#include "ref/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#ifdef _OPENMP
#include <omp.h>
#endif

enum { SHARE_ALIGNMENT = 16, MERGE_BLOCK = 256, MOST_PIECES = 4 /* of a share */ };

/* A late thread holds no task up, but OpenMP and a job system wait for it at the end of a job, and
 * on a busy machine that takes a whole time slice. After such a stall, one thread works alone. */
#define STALL_SECONDS 1e-3
#define ALONE_PER_STALL 10.0 /* seconds for each second lost, and twice the last time alone */
#define LONGEST_ALONE 0.5    /* seconds */

const char *const simd_names[] = {"auto", "off", "baseline", "avx2", "avx512", NULL};

extern const ref_stage *const ref_stages_scalar[], *const ref_stages_baseline[];
extern const ref_stage *const ref_stages_avx2[], *const ref_stages_avx512[];

static const ref_stage *const *const variants[SIMD_AVX512 + 1] = {
    [SIMD_BASELINE] = ref_stages_baseline,
#ifdef WITH_SCALAR
    [SIMD_OFF] = ref_stages_scalar,
#endif
#ifdef WITH_AVX2
    [SIMD_AVX2] = ref_stages_avx2,
#endif
#ifdef WITH_AVX512
    [SIMD_AVX512] = ref_stages_avx512,
#endif
};

typedef struct {
    const ref_stage *stage;
    void *lanes[STAGE_MAX_SLOTS];
} prepared;

typedef struct ref_backend ref_backend;

typedef struct {
    ref_backend *owner;
    void *handle;   /* of its job, in a game's job system */
    bool has_added; /* to its copies of the summed lanes, in the task in hand */
} member;

/* How far a job has got. It changes only between the team's phases. */
typedef struct {
    const job *work;
    size_t next;      /* the task in hand */
    team_phase phase; /* of that task; with no shares until it is divided */
    uint32_t count;   /* its live elements */
    bool merges;      /* its elements are done, and the phase adds up the copies */
    double started, last_ended;
} progress;

struct ref_backend {
    backend base;
    const plan *plan;
    int threads;
    bool divides_all;
    ref_jobs jobs;
    double alone_until, alone_for;
    prepared *dispatches;
    team *team;
    member *members;
    progress now;
    /* For a summed lane, a copy for each thread after the first. All zero between dispatches. */
    uint32_t *copies[MAX_LANES];
};

int ref_default_threads(void) {
#ifdef _OPENMP
    return omp_get_max_threads();
#else
    return 1;
#endif
}

bool ref_has_simd(simd_level level) {
#ifdef __x86_64__
    if (level == SIMD_AVX512 &&
        !(__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
          __builtin_cpu_supports("avx512dq")))
        return false;
    if (level == SIMD_AVX2 && !__builtin_cpu_supports("avx2"))
        return false;
#endif
    return variants[level] != NULL;
}

simd_level ref_best_simd(void) {
    if (ref_has_simd(SIMD_AVX512))
        return SIMD_AVX512;
    return ref_has_simd(SIMD_AVX2) ? SIMD_AVX2 : SIMD_BASELINE;
}

const stage *ref_stage_at(uint32_t index) {
    const ref_stage *found = ref_stages_baseline[index];
    return found && !found->is_tuned ? found->declaration() : NULL;
}

uint32_t ref_stage_index(const char *name) {
    uint32_t index = 0;
    while (ref_stages_baseline[index] &&
           strcmp(ref_stages_baseline[index]->declaration()->name, name) != 0)
        index++;
    return index;
}

void ref_run_elements(const plan *source, task work, uint32_t begin, uint32_t end) {
    const dispatch *call = &source->dispatches[work.dispatch];
    const uint32_t count = plan_live_count(source, work);
    const thread_share share = {(int)begin, (int)(end < count ? end : count), work.substep};
    void *lanes[STAGE_MAX_SLOTS];
    for (size_t slot = 0; slot < call->stage->slot_count; slot++)
        lanes[slot] = source->lanes[call->lanes[slot]].data;
    os_float_mode saved;
    os_default_float_mode(&saved);
    if (share.begin < share.end)
        ref_stages_baseline[ref_stage_index(call->stage->name)]->run(lanes, work.arguments, share);
    os_restore_float_mode(&saved);
}

static size_t lane_words(const ref_backend *self, size_t index) {
    return lane_bytes(&self->plan->lanes[index]) / sizeof(uint32_t);
}

static int share_start(size_t count, int index, int shares) {
    const size_t even = count * (size_t)index / (size_t)shares;
    return (int)(index == shares ? count : even - even % SHARE_ALIGNMENT);
}

/* Moves part of a thread's copy into the lane. Most of a copy is never touched, and is only read
 * here, so its pages take no memory. */
static void drain(uint32_t *restrict total, uint32_t *restrict copy, int begin, int end) {
    for (; begin < end; begin += MERGE_BLOCK) {
        const int stop = end - begin < MERGE_BLOCK ? end : begin + MERGE_BLOCK;
        uint32_t any = 0;
        for (int i = begin; i < stop; i++)
            any |= copy[i];
        if (!any)
            continue;
        for (int i = begin; i < stop; i++) {
            total[i] += copy[i];
            copy[i] = 0;
        }
    }
}

static int shares_of(const ref_backend *self, size_t index, uint32_t count) {
    const int worthwhile = (int)count / self->dispatches[index].stage->grain;
    if (self->divides_all || worthwhile > self->threads)
        return self->threads;
    return worthwhile < 1 ? 1 : worthwhile;
}

/* `adder` is the member whose copies take the sums. */
static void run_elements(const ref_backend *self, task work, int begin, int end, int adder) {
    const dispatch *call = &self->plan->dispatches[work.dispatch];
    prepared own = self->dispatches[work.dispatch];
    for (size_t slot = 0; adder > 0 && slot < call->stage->slot_count; slot++)
        if (call->stage->slots[slot].access == ACCESS_SUM) {
            own.lanes[slot] = self->copies[call->lanes[slot]] +
                              (size_t)(adder - 1) * lane_words(self, call->lanes[slot]);
            self->members[adder].has_added = true;
        }
    if (begin < end)
        own.stage->run(own.lanes, work.arguments, (thread_share){begin, end, work.substep});
}

static void merge_copies(const ref_backend *self, task work, int part, int parts) {
    const dispatch *call = &self->plan->dispatches[work.dispatch];
    for (size_t slot = 0; slot < call->stage->slot_count; slot++) {
        if (call->stage->slots[slot].access != ACCESS_SUM)
            continue;
        const size_t index = call->lanes[slot], words = lane_words(self, index);
        for (int adder = 1; adder < self->threads; adder++)
            if (self->members[adder].has_added)
                drain(self->plan->lanes[index].data,
                      self->copies[index] + (size_t)(adder - 1) * words,
                      share_start(words, part, parts), share_start(words, part + 1, parts));
    }
}

/* In a test the copies go by shares, so that all are used whichever threads turn up. */
static void run_piece(void *context, int thread, int share, int piece) {
    const ref_backend *self = context;
    const progress *now = &self->now;
    const task work = now->work->tasks[now->next];
    const int part = share * now->phase.pieces + piece,
              parts = now->phase.shares * now->phase.pieces;
    if (now->merges)
        merge_copies(self, work, part, parts);
    else
        run_elements(self, work, share_start(now->count, part, parts),
                     share_start(now->count, part + 1, parts), self->divides_all ? share : thread);
}

static void end_task(progress *now) {
    task_time *times = now->work->times;
    if (times) {
        const double ended = os_seconds(), start = now->next ? times[now->next - 1].end : 0;
        times[now->next] =
            (task_time){start, start + (ended - now->started), now->started - now->last_ended};
        now->last_ended = ended;
    }
    now->next++;
}

/* After the elements of a divided task, true if there are copies to add up; after that, false. */
static bool turn_to_merging(ref_backend *self) {
    bool any = false;
    for (int adder = 1; adder < self->threads; adder++) {
        any |= self->members[adder].has_added;
        if (self->now.merges)
            self->members[adder].has_added = false;
    }
    self->now.merges = any && !self->now.merges;
    return self->now.merges;
}

/* Runs the tasks that are not worth dividing, up to the next that is. */
static team_phase next_phase(void *context, bool alone) {
    ref_backend *self = context;
    progress *now = &self->now;
    if (now->phase.shares && turn_to_merging(self))
        return now->phase;
    if (now->phase.shares)
        end_task(now);
    for (; now->next < now->work->task_count; end_task(now)) {
        const task work = now->work->tasks[now->next];
        now->started = now->work->times ? os_seconds() : 0;
        now->count = plan_live_count(self->plan, work);
        const int shares = shares_of(self, work.dispatch, now->count);
        if (shares > 1 && (!alone || self->divides_all)) {
            const int grains = (int)now->count / self->dispatches[work.dispatch].stage->grain;
            const int pieces = self->divides_all ? 1 : grains / shares;
            now->phase = (team_phase){shares, pieces < MOST_PIECES ? pieces : MOST_PIECES};
            return now->phase;
        }
        run_elements(self, work, 0, (int)now->count, 0);
    }
    return (team_phase){0};
}

static void take_part(void *context) {
    const member *own = context;
    team_take_part(own->owner->team, (int)(own - own->owner->members));
}

static void run_on_jobs(ref_backend *self) {
    for (member *next = self->members + 1; next < self->members + self->threads; next++)
        next->handle = self->jobs.enqueue(self->jobs.context, take_part, next);
    take_part(self->members);
    for (member *next = self->members + 1; next < self->members + self->threads; next++)
        if (next->handle)
            self->jobs.finish(self->jobs.context, next->handle);
}

static void run_on_own_threads(ref_backend *self) {
#ifdef _OPENMP
    /* Always the whole team: libgomp ends the threads that a smaller one leaves out. */
#pragma omp parallel num_threads(self->threads)
    take_part(&self->members[omp_get_thread_num()]);
#else
    take_part(self->members);
#endif
}

static bool wants_team(const ref_backend *self, const job *work) {
    for (size_t i = 0; self->threads > 1 && i < work->task_count; i++)
        if (shares_of(self, work->tasks[i].dispatch, work->tasks[i].count) > 1)
            return self->divides_all || os_seconds() >= self->alone_until;
    return false;
}

static void run_in_team(ref_backend *self) {
    const double start = os_seconds();
    team_begin(self->team);
    (self->jobs.enqueue ? run_on_jobs : run_on_own_threads)(self);
    const double end = os_seconds(), lost = team_lost_seconds(self->team, end - start);
    /* A stall that follows a long good spell is taken for a chance one. */
    if (start - self->alone_until > self->alone_for)
        self->alone_for = 0;
    if (lost > STALL_SECONDS) {
        self->alone_for = fmin(ALONE_PER_STALL * lost + 2 * self->alone_for, LONGEST_ALONE);
        self->alone_until = end + self->alone_for;
    }
}

static bool execute(backend *base, const job *work, failure *why) {
    (void)why;
    ref_backend *self = (ref_backend *)base;
    if (!work->task_count)
        return true;
    os_float_mode saved;
    os_default_float_mode(&saved);
    self->now = (progress){work, .last_ended = work->times ? os_seconds() : 0};
    if (wants_team(self, work))
        run_in_team(self);
    else
        next_phase(self, true);
    os_restore_float_mode(&saved);
    base->counters.dispatches += work->task_count;
    return true;
}

static void destroy(backend *base) {
    ref_backend *self = (ref_backend *)base;
    for (size_t i = 0; i < MAX_LANES; i++)
        free(self->copies[i]);
    free(self->dispatches);
    free(self->team);
    free(self->members);
    free(self);
}

static bool prepare(ref_backend *self, size_t index, ref_options options, failure *why) {
    const dispatch *call = &self->plan->dispatches[index];
    prepared *ready = &self->dispatches[index];
    const ref_stage *const *built = options.stages ? options.stages : variants[options.simd];
    ready->stage = built[ref_stage_index(call->stage->name)];
    if (!ready->stage)
        return FAIL(why, FAILURE_INTERNAL, "ref has no stage %s", call->stage->name);
    for (size_t slot = 0; slot < call->stage->slot_count; slot++) {
        const size_t bound = call->lanes[slot];
        ready->lanes[slot] = self->plan->lanes[bound].data;
        if (call->stage->slots[slot].access != ACCESS_SUM ||
            shares_of(self, index, call->count) == 1 || self->copies[bound])
            continue;
        const size_t words = (size_t)(self->threads - 1) * lane_words(self, bound);
        self->copies[bound] = allocate(words, sizeof(uint32_t), why);
        if (!self->copies[bound])
            return false;
        self->base.counters.working_bytes += words * sizeof(uint32_t);
    }
    return true;
}

backend *ref_backend_create(const plan *source, ref_options options, failure *why) {
    if (options.simd == SIMD_AUTO)
        options.simd = ref_best_simd();
    if (!ref_has_simd(options.simd)) {
        failure_set(why, FAILURE_INPUT, "this %s has no SIMD level %s; its best is %s",
                    variants[options.simd] ? "processor" : "build", simd_names[options.simd],
                    simd_names[ref_best_simd()]);
        return NULL;
    }
    ref_backend *self = allocate(1, sizeof *self, why);
    if (!self)
        return NULL;
    self->base = (backend){.execute = execute, .destroy = destroy, .times_tasks = true};
    self->plan = source;
    self->jobs = options.jobs;
    self->divides_all = options.divide_all;
    self->threads = options.threads ? options.threads : ref_default_threads();
    self->dispatches = allocate(source->dispatch_count, sizeof *self->dispatches, why);
    self->members = allocate((size_t)self->threads, sizeof *self->members, why);
    self->team = team_create(self->threads, (team_work){next_phase, run_piece, self}, why);
    bool good = self->dispatches && self->members && self->team;
    for (int i = 0; good && i < self->threads; i++)
        self->members[i].owner = self;
    for (size_t i = 0; good && i < source->dispatch_count; i++)
        good = prepare(self, i, options, why);
    if (good)
        return &self->base;
    destroy(&self->base);
    return NULL;
}
