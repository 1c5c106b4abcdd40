/* The directions of a blast's rays, and their shares of its energy. */
#include "core/keys.h"
#include "systems/blocks/blocks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { OCTANTS = 8, SERIES_TERMS = 32, FULL_CIRCLE = 360, PATTERN_SHARES = 1 << 30 };
#define FARTHEST_AIM 1e9
#define MOST_SHARE 1e9

typedef struct {
    double direction[2], share, spread;
    int rays;
} jet_keys;

const key blocks_jet_table[] = {
    {KEY(jet_keys, direction, KEY_NUMBER), -FARTHEST_AIM, FARTHEST_AIM, .length = 2,
     .required = true},
    {KEY(jet_keys, share, KEY_NUMBER), 1 / MOST_SHARE, MOST_SHARE, .fallback = {1}},
    {KEY(jet_keys, spread, KEY_NUMBER), 0, FULL_CIRCLE, .unit = "degrees"},
    {KEY(jet_keys, rays, KEY_INTEGER), 1, BLOCKS_MAX_RAYS, .fallback = {1}},
    {0},
};

typedef struct {
    double x, y;
} bearing;

/* Turns by up to half a circle either way. It sums Taylor's series, as libm's last bit varies. */
static bearing turned(bearing from, double turns) {
    bearing sum = from, term = from;
    for (int power = 1; power < SERIES_TERMS; power++) {
        const double factor = 2 * M_PI * turns / power;
        term = (bearing){-term.y * factor, term.x * factor};
        sum = (bearing){sum.x + term.x, sum.y + term.y};
    }
    return sum;
}

static uint32_t heading_of(bearing unit) {
    uint32_t across = (uint32_t)round(fabs(unit.x) * HEADING_UNIT),
             down = (uint32_t)round(fabs(unit.y) * HEADING_UNIT);
    if ((across + down) % 2 == 0)
        --*(across >= down ? &across : &down);
    return PAIR(across, down) | (unit.x < 0 ? LEFTWARD : 0) | (unit.y < 0 ? UPWARD : 0);
}

/* One octant, mirrored, so that a mirrored map gets mirrored damage. They go in order round the
 * circle, which keeps neighbours in memory near on the map. */
static void aim_evenly(blocks_ray_direction *fan, int rays) {
    const int octant = rays / OCTANTS;
    for (int k = 0; k < octant; k++) {
        bearing unit = turned((bearing){1, 0}, (k + 0.5) / rays);
        bearing mirrored = {unit.y, unit.x};
        for (int first = 0; first < rays; first += 2 * octant) {
            fan[first + k] = (blocks_ray_direction){heading_of(unit), 1};
            fan[first + 2 * octant - 1 - k] = (blocks_ray_direction){heading_of(mirrored), 1};
            unit = (bearing){-unit.y, unit.x};
            mirrored = (bearing){-mirrored.y, mirrored.x};
        }
    }
}

static bool read_jet(const node *given, jet_keys *jet, failure *why) {
    if (!keys_read(given, blocks_jet_table, jet, why))
        return false;
    const double length =
        sqrt(jet->direction[0] * jet->direction[0] + jet->direction[1] * jet->direction[1]);
    if (length < 1 / FARTHEST_AIM)
        return REFUSE(node_near(given, "direction")->at, why,
                      "the direction has no length; expected [right, down], as in [1, 0]");
    jet->direction[0] /= length;
    jet->direction[1] /= length;
    return true;
}

static bool measure_pattern(const node *pattern, int *rays, double *shares, failure *why) {
    *rays = 0;
    for (size_t i = 0; i < pattern->count; i++) {
        jet_keys jet;
        if (!read_jet(pattern->children[i], &jet, why))
            return false;
        *rays += jet.rays;
        *shares += jet.share;
    }
    return (*rays >= 1 && *rays <= BLOCKS_MAX_RAYS) ||
           REFUSE(pattern->at, why, "the pattern has %d rays; expected 1 to %d", *rays,
                  BLOCKS_MAX_RAYS);
}

static void aim_pattern(const node *pattern, double shares, blocks_ray_direction *fan) {
    failure unused;
    jet_keys jet;
    for (size_t i = 0; i < pattern->count && read_jet(pattern->children[i], &jet, &unused); i++)
        for (int k = 0; k < jet.rays; k++) {
            const double turns = jet.spread / FULL_CIRCLE * (2 * k + 1 - jet.rays) / (2 * jet.rays);
            *fan++ = (blocks_ray_direction){
                heading_of(turned((bearing){jet.direction[0], jet.direction[1]}, turns)),
                (uint32_t)round(jet.share / shares * PATTERN_SHARES / jet.rays)};
        }
}

static bool find_or_add(direction_table *table, const blocks_ray_direction *fan,
                        blocks_charge *charge) {
    const size_t bytes = charge->rays * sizeof *fan;
    for (charge->first_spoke = 0; charge->first_spoke + charge->rays <= table->count;
         charge->first_spoke++)
        if (memcmp(&table->items[charge->first_spoke], fan, bytes) == 0)
            return true;
    if (table->count + charge->rays > table->capacity)
        return false;
    charge->first_spoke = table->count;
    memcpy(&table->items[table->count], fan, bytes);
    table->count += charge->rays;
    return true;
}

bool blocks_aim(const node *pattern, int rays, direction_table *spokes, blocks_charge *charge,
                place at, failure *why) {
    double shares = 0;
    if (pattern && !measure_pattern(pattern, &rays, &shares, why))
        return false;
    if (!pattern && rays % OCTANTS != 0)
        return REFUSE(at, why, "rays is %d; expected a multiple of %d, or a pattern", rays,
                      OCTANTS);
    blocks_ray_direction *fan = allocate((size_t)rays, sizeof *fan, why);
    if (!fan)
        return false;
    if (pattern)
        aim_pattern(pattern, shares, fan);
    else
        aim_evenly(fan, rays);
    charge->rays = (uint32_t)rays;
    for (int k = 0; k < rays; k++)
        charge->shares += fan[k].share;
    const bool good =
        !spokes || find_or_add(spokes, fan, charge) ||
        REFUSE(at, why, "no room for %d more directions; give fewer different patterns at once",
               rays);
    free(fan);
    return good;
}
