/* What the systems' readers of scenes and commands have in common. */
#ifndef SYSTEMS_COMMON_READING_H
#define SYSTEMS_COMMON_READING_H

#include "core/system.h"
#include "formats/png.h"

/* As keys_read, with the defaults of the scene's version. A list's are left to the caller. */
bool read_section(const system_source *source, const key *table, void *target, failure *why);

/* A scene of particles in air is large once it has more than either. */
enum { LARGE_PARTICLES = 20000, LARGE_CELLS = 32 * 32 * 32 };

/* Rounds a substep to clock units, in the facts and in `seconds`. */
void round_substep(double *seconds, system_facts *facts);

/* The nearest whole number of substeps, up to INT32_MAX. */
uint32_t substeps_in(double seconds, double substep);

/* The nearest index of so many. */
static inline int index_within(int64_t index, int count) {
    return index < 0 ? 0 : index < count ? (int)index : count - 1;
}

/* Refuses a shape so thin that a grid could miss it. */
bool check_thickness(const char *what, double thickness, double cell, place at, failure *why);

/* For a command that has no keys of its own. */
bool check_no_keys(const char *system, const command *given, failure *why);

/* The PNG file that a scalar names. */
bool read_named_image(attachments *files, const node *name, image *picture, failure *why);

#endif
