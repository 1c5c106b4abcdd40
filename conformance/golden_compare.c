/* Says in words how a fresh trace differs from its golden. */
#include "conformance/golden.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_EVENTS_NAMED = 4 };

typedef struct {
    text words;
    size_t events; /* that differ */
} account;

static text *clause(account *told) {
    text_add(&told->words, "%s", told->words.length ? "; " : "");
    return &told->words;
}

static bool same_emitter(const golden_event *a, const golden_event *b) {
    return strcmp(a->kind, b->kind) == 0 && strcmp(a->object, b->object) == 0;
}

/* The event of `other` with the same kind and object, and as many such before it. */
static const golden_event *counterpart(const golden *own, const golden_event *noted,
                                       const golden *other) {
    size_t rank = 0;
    for (const golden_event *earlier = own->events; earlier < noted; earlier++)
        rank += same_emitter(earlier, noted);
    for (size_t i = 0; i < other->event_count; i++)
        if (same_emitter(&other->events[i], noted) && rank-- == 0)
            return &other->events[i];
    return NULL;
}

/* Begins a clause with "keg vents", or returns NULL if enough events have been named. */
static text *name_event(account *told, const system_kind *system, const golden_event *noted) {
    if (++told->events > MOST_EVENTS_NAMED)
        return NULL;
    const char *verb = noted->kind;
    for (size_t i = 0; i < system->event_kind_count; i++)
        if (strcmp(system->event_kinds[i].name, noted->kind) == 0)
            verb = system->event_kinds[i].verb;
    if (*noted->object)
        text_add(clause(told), "%s %s", noted->object, verb);
    else
        text_add(clause(told), "the %s at (%.2f, %.2f) %s", noted->kind, noted->figures[0],
                 noted->figures[1], verb);
    return &told->words;
}

static bool same_figures(const golden_event *a, const golden_event *b) {
    for (size_t i = 0; i < COUNT_OF(a->figures); i++)
        if ((float)a->figures[i] != (float)b->figures[i])
            return false;
    return true;
}

static void tell_events(account *told, const system_kind *system, const golden *old,
                        const golden *fresh) {
    size_t shifted = 0;
    for (size_t i = 0; i < old->event_count; i++) {
        const golden_event *was = &old->events[i];
        const golden_event *now = counterpart(old, was, fresh);
        if (now && now->substep == was->substep && fabs(now->seconds - was->seconds) < 1e-6) {
            shifted += !same_figures(was, now);
            continue;
        }
        text *words = name_event(told, system, was);
        const double delay = now ? 1000 * (now->seconds - was->seconds) : 0;
        if (words && now)
            text_add(words, " %.*f ms %s", fabs(delay) < 10, fabs(delay),
                     delay > 0 ? "later" : "earlier");
        else if (words)
            text_add(words, " no more (it did at %.3f s)", was->seconds);
    }
    for (const golden_event *now = fresh->events; now < fresh->events + fresh->event_count; now++) {
        text *words = counterpart(fresh, now, old) ? NULL : name_event(told, system, now);
        if (words)
            text_add(words, " at %.3f s, which is new", now->seconds);
    }
    if (told->events > MOST_EVENTS_NAMED)
        text_add(clause(told), "other events changed: %zu", told->events - MOST_EVENTS_NAMED);
    if (shifted)
        text_add(clause(told), "events on time but of another place or size: %zu", shifted);
}

static const golden_lane *lane_named(const golden *trace, const char *name) {
    for (size_t i = 0; i < trace->lane_count; i++)
        if (strcmp(trace->lanes[i].name, name) == 0)
            return &trace->lanes[i];
    return NULL;
}

static void tell_lanes_only_in(account *told, const golden *own, const golden *other,
                               const char *fate) {
    for (size_t i = 0; i < own->lane_count; i++)
        if (!lane_named(other, own->lanes[i].name))
            text_add(clause(told), "lane %s is %s", own->lanes[i].name, fate);
}

/* Names the first state lane that differs at a checkpoint, if any does. */
static bool tell_checkpoint(account *told, const golden *old, const golden *fresh, int checkpoint) {
    const char *first = NULL;
    size_t changed = 0;
    for (size_t i = 1; i < fresh->lane_count; i++) {
        const golden_lane *now = &fresh->lanes[i], *was = lane_named(old, now->name);
        if (was && was->hashes[checkpoint] != now->hashes[checkpoint] && changed++ == 0)
            first = now->name;
    }
    if (changed)
        text_add(clause(told), "first changed lane: %s, by substep %u", first,
                 fresh->checkpoints[checkpoint]);
    if (changed > 1)
        text_add(&told->words, " (with %zu more)", changed - 1);
    return changed > 0;
}

static void tell_lanes(account *told, const golden *old, const golden *fresh) {
    const int last = GOLDEN_CHECKPOINTS - 1;
    if (old->checkpoints[last] != fresh->checkpoints[last])
        text_add(clause(told), "it runs %u substeps, not %u", fresh->checkpoints[last],
                 old->checkpoints[last]);
    tell_lanes_only_in(told, old, fresh, "gone");
    tell_lanes_only_in(told, fresh, old, "new");
    if (memcmp(old->lanes[0].hashes, fresh->lanes[0].hashes, sizeof old->lanes[0].hashes) != 0)
        text_add(clause(told), "the constant lanes changed");
    for (int i = 0; i <= last && old->checkpoints[i] == fresh->checkpoints[i]; i++)
        if (tell_checkpoint(told, old, fresh, i))
            return;
    if (!told->words.length &&
        memcmp(old->checkpoints, fresh->checkpoints, sizeof old->checkpoints) != 0)
        text_add(clause(told), "the checkpoints moved");
    if (!told->words.length && old->running_hash != fresh->running_hash)
        text_add(clause(told), "the running hash changed, though every checkpoint agrees");
}

static golden_finding compare(const scene *source, const golden *old, const golden *fresh) {
    account told = {0};
    tell_events(&told, source->system, old, fresh);
    tell_lanes(&told, old, fresh);
    const bool differs = told.words.length > 0 || told.words.out_of_memory;
    const char *change = told.words.data ? told.words.data : "the result is the same";

    golden_finding finding = {.state = GOLDEN_STALE};
    if (old->revision != fresh->revision) {
        snprintf(finding.words, sizeof finding.words,
                 "stale: the golden is of %s's model revision %u, and this is %u; %s",
                 source->system->name, old->revision, fresh->revision, change);
    } else if (old->scene_hash != fresh->scene_hash) {
        snprintf(finding.words, sizeof finding.words, "stale: the scene has changed; %s", change);
    } else {
        finding.state = differs ? GOLDEN_MOVED : GOLDEN_CURRENT;
        snprintf(finding.words, sizeof finding.words, "%s%s", differs ? "changed: " : "unchanged",
                 differs ? change : "");
    }
    free(told.words.data);
    return finding;
}

golden_finding golden_compare(const catalog *goldens, const scene *source, const golden *fresh) {
    golden_finding finding = {.state = GOLDEN_MISSING};
    if (!catalog_has(goldens, source->name)) {
        snprintf(finding.words, sizeof finding.words, "missing: %.600s has no golden of this scene",
                 catalog_describe(goldens));
        return finding;
    }
    failure why;
    golden *old = golden_read(goldens, source->name, &why);
    if (!old) {
        finding.state = GOLDEN_UNREADABLE;
        snprintf(finding.words, sizeof finding.words, "%s", why.message);
        return finding;
    }
    finding = compare(source, old, fresh);
    golden_destroy(old);
    return finding;
}
