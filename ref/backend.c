#include "ref/backend.h"

#include "core/os.h"
#include "ref/stage.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { SHARE_ALIGNMENT = 16, MERGE_BLOCK = 256 };

/* Where another program holds a core, a team waits a whole time slice for its last thread, at every
 * task: ten times slower than no team. After such a stall, one thread works alone for a while. */
#define STALL_SECONDS 1e-3
#define ALONE_PER_STALL 20.0 /* seconds for each second lost */
#define LONGEST_ALONE 0.5    /* seconds */

const char *const simd_names[] = {"auto", "off", "baseline", "avx2", "avx512", NULL};

extern const ref_stage *const ref_stages_scalar[], *const ref_stages_baseline[];
#ifdef __x86_64__
extern const ref_stage *const ref_stages_avx2[], *const ref_stages_avx512[];
#endif

typedef struct {
    const ref_stage *stage;
    void *lanes[STAGE_MAX_SLOTS];
} prepared;

typedef struct {
    backend base;
    const plan *plan;
    int threads;
    bool divides_all;
    bool avoids_stalls; /* only if the number of threads was left to us */
    double alone_until;
    prepared *dispatches;
    /* For a summed lane, a copy for each thread after the first. All zero between dispatches. */
    uint32_t *copies[MAX_LANES];
} ref_backend;

int ref_default_threads(void) {
    return omp_get_max_threads();
}

simd_level ref_best_simd(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq"))
        return SIMD_AVX512;
    if (__builtin_cpu_supports("avx2"))
        return SIMD_AVX2;
#endif
    return SIMD_BASELINE;
}

static const ref_stage *const *stages_of(simd_level level) {
#ifdef __x86_64__
    if (level >= SIMD_AVX2)
        return level == SIMD_AVX2 ? ref_stages_avx2 : ref_stages_avx512;
#endif
    return level == SIMD_OFF ? ref_stages_scalar : ref_stages_baseline;
}

const stage *ref_stage_at(uint32_t index) {
    return ref_stages_scalar[index] ? ref_stages_scalar[index]->declaration() : NULL;
}

uint32_t ref_stage_index(const char *name) {
    uint32_t index = 0;
    while (ref_stage_at(index) && strcmp(ref_stage_at(index)->name, name) != 0)
        index++;
    return index;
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

static void run_share(const ref_backend *self, task work, int index, int shares) {
    const dispatch *call = &self->plan->dispatches[work.dispatch];
    prepared own = self->dispatches[work.dispatch];
    for (size_t slot = 0; index > 0 && slot < call->stage->slot_count; slot++)
        if (call->stage->slots[slot].access == ACCESS_SUM)
            own.lanes[slot] = self->copies[call->lanes[slot]] +
                              (size_t)(index - 1) * lane_words(self, call->lanes[slot]);
    const uint32_t count = plan_live_count(self->plan, work);
    const thread_share own_share = {share_start(count, index, shares),
                                    share_start(count, index + 1, shares), work.substep};
    if (own_share.begin < own_share.end)
        own.stage->run(own.lanes, work.arguments, own_share);
}

/* What each thread of the team does for one task. Returns the seconds that its share took. */
static double run_in_team(const ref_backend *self, task work) {
    const dispatch *call = &self->plan->dispatches[work.dispatch];
    const int thread = omp_get_thread_num(), team = omp_get_num_threads();
    const int wanted = shares_of(self, work.dispatch, plan_live_count(self->plan, work));
    const int shares = wanted < team ? wanted : team;
    const double start = os_seconds();
    if (thread < shares) {
        fenv_t saved;
        os_default_float_mode(&saved);
        run_share(self, work, thread, shares);
        fesetenv(&saved);
    }
    const double worked = os_seconds() - start;
    for (size_t slot = 0; slot < call->stage->slot_count; slot++) {
        if (call->stage->slots[slot].access != ACCESS_SUM)
            continue;
#pragma omp barrier
        const size_t index = call->lanes[slot], words = lane_words(self, index);
        for (int copy = 0; copy < shares - 1; copy++)
            drain(self->plan->lanes[index].data, self->copies[index] + (size_t)copy * words,
                  share_start(words, thread, team), share_start(words, thread + 1, team));
    }
    return worked;
}

static void run_task(ref_backend *self, task work) {
    if (shares_of(self, work.dispatch, plan_live_count(self->plan, work)) == 1 ||
        os_seconds() < self->alone_until) {
        run_share(self, work, 0, 1);
        return;
    }
    const double start = os_seconds();
    double worked = 0;
    /* Always the whole team: libgomp ends the threads that a smaller one leaves out. */
#pragma omp parallel num_threads(self->threads) reduction(+ : worked)
    worked += run_in_team(self, work);
    const double end = os_seconds(), lost = end - start - worked;
    if (self->avoids_stalls && lost > STALL_SECONDS)
        self->alone_until = end + fmin(ALONE_PER_STALL * lost, LONGEST_ALONE);
}

static void run_timed_tasks(ref_backend *self, const job *work) {
    double now = 0, last = os_seconds();
    for (size_t i = 0; i < work->task_count; i++) {
        const double start = os_seconds();
        run_task(self, work->tasks[i]);
        const double end = os_seconds();
        work->times[i] = (task_time){now, now + (end - start), start - last};
        now = work->times[i].end;
        last = end;
    }
}

static bool execute(backend *base, const job *work, failure *why) {
    (void)why;
    fenv_t saved;
    os_default_float_mode(&saved);
    if (work->times)
        run_timed_tasks((ref_backend *)base, work);
    else
        for (size_t i = 0; i < work->task_count; i++)
            run_task((ref_backend *)base, work->tasks[i]);
    fesetenv(&saved);
    base->counters.dispatches += work->task_count;
    return true;
}

static void destroy(backend *base) {
    ref_backend *self = (ref_backend *)base;
    for (size_t i = 0; i < MAX_LANES; i++)
        free(self->copies[i]);
    free(self->dispatches);
    free(self);
}

static bool prepare(ref_backend *self, size_t index, ref_options options, failure *why) {
    const dispatch *call = &self->plan->dispatches[index];
    prepared *ready = &self->dispatches[index];
    ready->stage = stages_of(options.simd)[ref_stage_index(call->stage->name)];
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
    if (options.simd > ref_best_simd()) {
        failure_set(why, FAILURE_INPUT, "this processor has no %s; its best is %s",
                    simd_names[options.simd], simd_names[ref_best_simd()]);
        return NULL;
    }
    ref_backend *self = allocate(1, sizeof *self, why);
    if (!self)
        return NULL;
    self->base = (backend){.execute = execute, .destroy = destroy, .times_tasks = true};
    self->plan = source;
    self->avoids_stalls = !options.threads && !options.divide_all;
    self->divides_all = options.divide_all;
    self->threads = options.threads ? options.threads : ref_default_threads();
    self->dispatches = allocate(source->dispatch_count, sizeof *self->dispatches, why);
    bool good = self->dispatches != NULL;
    for (size_t i = 0; good && i < source->dispatch_count; i++)
        good = prepare(self, i, options, why);
    if (good)
        return &self->base;
    destroy(&self->base);
    return NULL;
}
