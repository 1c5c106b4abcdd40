#include "conformance/divergence.h"

#include "formats/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EXPONENT_BITS = 0x7f800000 };

/* Vulkan lets a driver give a zero either sign, and flush a denormal. Stages store neither in the
 * state, but a transient lane may hold both. A struct's members are not declared, so there a
 * denormal's bits may be a small integer. */
static bool are_alike(const lane *where, uint32_t expected, uint32_t actual) {
    if (expected == actual)
        return true;
    if (where->kind != LANE_TRANSIENT || where->type == LANE_INT || where->type == LANE_UINT)
        return false;
    return ((expected | actual) & (where->type == LANE_FLOAT ? EXPONENT_BITS : INT32_MAX)) == 0;
}

static divergence lane_difference(const lane *expected, const lane *actual) {
    divergence found = {0};
    for (uint32_t plane = 0; plane < expected->planes; plane++) {
        const uint32_t *wanted = lane_plane(expected, plane), *got = lane_plane(actual, plane);
        if (memcmp(wanted, got, expected->count * sizeof *got) == 0)
            continue;
        for (uint32_t element = 0; element < expected->count; element++)
            if (!are_alike(expected, wanted[element], got[element]) && found.count++ == 0)
                found = (divergence){1, .plane = plane, .element = element,
                                     .expected = wanted[element], .actual = got[element]};
    }
    return found;
}

divergence first_difference(const plan *expected, const plan *actual, lane_set compared) {
    for (size_t i = 0; i < expected->lane_count; i++) {
        if (!lane_set_has(&compared, i))
            continue;
        divergence found = lane_difference(&expected->lanes[i], &actual->lanes[i]);
        found.lane = i;
        if (found.count)
            return found;
    }
    return (divergence){0};
}

divergence watched_difference(const plan *expected, const plan *actual, divergence watched) {
    const lane *wanted = &expected->lanes[watched.lane];
    watched.expected = ((const uint32_t *)lane_plane(wanted, watched.plane))[watched.element];
    watched.actual = ((const uint32_t *)lane_plane(&actual->lanes[watched.lane],
                                                   watched.plane))[watched.element];
    watched.count =
        distance_between(wanted->type, watched.expected, watched.actual) > watched.allowed;
    return watched;
}

static float as_float(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* A struct's members are not declared, but a stored float is normal or 0, and a count is neither.
 */
static bool is_float(lane_type type, uint32_t bits) {
    return type == LANE_FLOAT || (type == LANE_STRUCT && isnormal(as_float(bits)));
}

double value_of(lane_type type, uint32_t bits) {
    if (is_float(type, bits))
        return (double)as_float(bits);
    return type == LANE_UINT ? (double)bits : (double)(int32_t)bits;
}

double distance_between(lane_type type, uint32_t expected, uint32_t actual) {
    if (expected == actual)
        return 0;
    const double distance = fabs(value_of(type, actual) - value_of(type, expected));
    const bool comparable = type != LANE_STRUCT || ((is_float(type, expected) || !expected) &&
                                                    (is_float(type, actual) || !actual));
    return comparable && !isnan(distance) ? distance : (double)INFINITY;
}

/* Representable values from the lowest to this one, up to a constant. */
static long long rank_of(lane_type type, uint32_t bits) {
    if (!is_float(type, bits))
        return (long long)value_of(type, bits);
    return bits >> 31 ? -(long long)(bits & INT32_MAX) : (long long)bits;
}

static long long ulps_apart(lane_type type, const divergence *found) {
    return llabs(rank_of(type, found->actual) - rank_of(type, found->expected));
}

json_t *divergence_json(const plan *source, const divergence *found) {
    const lane *where = &source->lanes[found->lane];
    json_t *result = json_pack(
        "{sI ss? ss sI sI so so so so sI sI}", "substep", (json_int_t)found->substep, "stage",
        found->stage, "lane", where->name, "element", (json_int_t)found->element, "component",
        (json_int_t)found->plane, "expected", json_figure(value_of(where->type, found->expected)),
        "actual", json_figure(value_of(where->type, found->actual)), "expected_bits",
        json_sprintf("0x%08x", found->expected), "actual_bits",
        json_sprintf("0x%08x", found->actual), "ulps", (json_int_t)ulps_apart(where->type, found),
        "count", (json_int_t)found->count);
    if (found->allowed > 0)
        json_object_set_new(result, "tolerance", json_real(found->allowed));
    if (found->batch_dispatches)
        json_object_set_new(result, "batch_dispatches",
                            json_integer((json_int_t)found->batch_dispatches));
    return result;
}

void divergence_describe(text *words, const plan *source, const divergence *found) {
    const lane *where = &source->lanes[found->lane];
    text_add(words, "substep %u, ", found->substep);
    if (found->stage)
        text_add(words, "stage %s, ", found->stage);
    text_add(words, "lane %s, element %u", where->name, found->element);
    if (where->planes > 1)
        text_add(words, ", component %u", found->plane);
    const int digits = is_float(where->type, found->expected) ? 9 : 10;
    text_add(words, ": expected %.*g (0x%08x), got %.*g (0x%08x), %lld ULP apart", digits,
             value_of(where->type, found->expected), found->expected, digits,
             value_of(where->type, found->actual), found->actual, ulps_apart(where->type, found));
    if (found->allowed >= (double)FLT_MIN) /* a reproducer holds NO_TOLERANCE rounded */
        text_add(words, ", beyond the tolerance of %.3g", found->allowed);
    else if (found->allowed > 0)
        text_add(words, ", in a lane that has no tolerance");
    text_add(words, "; %zu %s", found->count,
             found->count == 1 ? "element differs" : "elements differ");
    if (found->batch_dispatches)
        text_add(words,
                 "; each dispatch is right alone, so this is synchronization: the shortest failing "
                 "batch has %zu dispatches",
                 found->batch_dispatches);
}
