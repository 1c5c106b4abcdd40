#include "core/team.h"

#include "core/os.h"

#include <math.h>
#include <stdatomic.h>
#include <stdint.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <sched.h>
#endif

/* A waiting member spins for about the time of a small piece, and then offers its core to others.
 * If it is then kept away this long, the core is wanted. It leaves, rather than be stopped in the
 * middle of a piece that everyone needs. */
#define CROWDED_SECONDS 1e-3
enum { SPINS = 2000, APART = 128 /* bytes: no two in one cache line, or in a pair of them */ };
enum { END_SHIFT = 16, FIRST_MASK = 0xffff };

typedef struct {
    atomic_uint unclaimed;    /* of its share: the first piece, and the end above it */
    double worked, kept_away; /* seconds */
    char padding[APART];
} seat;

struct team {
    team_work work;
    int size;
    char padding[APART];
    atomic_uint phases; /* counts those that have been published */
    atomic_int shares, unfinished, left;
    atomic_bool started, done;
    char more_padding[APART];
    seat seats[];
};

team *team_create(int size, team_work work, failure *why) {
    team *self = allocate(1, sizeof *self + (size_t)size * sizeof(seat), why);
    if (self) {
        self->work = work;
        self->size = size;
    }
    return self;
}

void team_begin(team *self) {
    self->started = self->done = false;
    self->left = 0;
    for (int member = 0; member < self->size; member++)
        self->seats[member].worked = self->seats[member].kept_away = 0;
}

/* A phase cannot end before its last share is published, nor while a claimed piece is unfinished.
 * So whoever claims a piece may read what `prepare` wrote. */
static void publish_next(team *self) {
    const team_phase next = self->work.prepare(self->work.context, self->left == self->size - 1);
    atomic_store_explicit(&self->unfinished, next.shares * next.pieces, memory_order_relaxed);
    atomic_store_explicit(&self->shares, next.shares, memory_order_relaxed);
    for (int share = 0; share < next.shares; share++)
        atomic_store_explicit(&self->seats[share].unclaimed, (unsigned)next.pieces << END_SHIFT,
                              memory_order_release);
    if (!next.shares)
        self->done = true;
    self->phases++;
}

/* Its owner takes a share from the front and others from the back, so that most of it stays in one
 * core's cache from phase to phase. Returns -1 if none is left. */
static int claim(seat *from, bool is_own) {
    unsigned seen = atomic_load_explicit(&from->unclaimed, memory_order_relaxed);
    while ((seen & FIRST_MASK) < seen >> END_SHIFT)
        if (atomic_compare_exchange_weak(&from->unclaimed, &seen,
                                         is_own ? seen + 1 : seen - (1u << END_SHIFT)))
            return (int)(is_own ? seen & FIRST_MASK : (seen >> END_SHIFT) - 1);
    return -1;
}

/* Runs all that it can claim. True if that ended the phase. */
static bool work_on_phase(team *self, int member) {
    const int shares = atomic_load_explicit(&self->shares, memory_order_relaxed);
    int finished = 0;
    for (int i = 0; i < shares; i++) {
        const int share = (member + i) % shares;
        for (int piece; (piece = claim(&self->seats[share], share == member)) >= 0; finished++)
            self->work.run(self->work.context, member, share, piece);
    }
    return finished && atomic_fetch_sub(&self->unfinished, finished) == finished;
}

static void offer_core(void) {
#ifdef _WIN32
    SwitchToThread();
#else
    sched_yield();
#endif
}

static void spin(void) {
#if defined(__GNUC__) && defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

/* False if the member had better leave. */
static bool wait_for_phase(team *self, seat *own, unsigned seen) {
    for (int i = 0; i < SPINS && self->phases == seen; i++)
        spin();
    while (self->phases == seen) {
        const double before = os_seconds();
        offer_core();
        const double away = os_seconds() - before;
        if (away > CROWDED_SECONDS) {
            own->kept_away = away;
            return false;
        }
    }
    return true;
}

/* A member waits only while another holds a piece or prepares, so the last one never leaves. */
void team_take_part(team *self, int member) {
    os_float_mode saved;
    os_default_float_mode(&saved);
    bool prepares = !atomic_exchange(&self->started, true);
    for (bool stays = true; stays;) {
        const double start = os_seconds();
        unsigned seen = 0;
        do {
            if (prepares)
                publish_next(self);
            seen = self->phases;
        } while ((prepares = work_on_phase(self, member)));
        self->seats[member].worked += os_seconds() - start;
        stays = !self->done && wait_for_phase(self, &self->seats[member], seen);
    }
    self->left++;
    os_restore_float_mode(&saved);
}

double team_lost_seconds(const team *self, double taken) {
    double lost = taken, longest = 0;
    int crowded = 0;
    for (const seat *next = self->seats; next < self->seats + self->size; next++) {
        lost -= next->worked;
        crowded += next->kept_away > 0;
        longest = fmax(longest, next->kept_away);
    }
    return 2 * crowded >= self->size ? fmax(lost, longest) : lost;
}
