/* From the words of a command line to the trials that they ask for. */
#ifndef BENCH_AGENDA_H
#define BENCH_AGENDA_H

#include "bench/trial.h"

/* The points of one size sweep are next to each other, smallest first. */
typedef struct {
    trial *trials;
    size_t count;
} agenda;

/* A word is a scene file; a pattern over stock scenes and families, such as "lab.*"; or a family at
 * one size or at all, as in "lab.inert@50000" and "bodies.crates@sweep". A stock scene's name means
 * that scene alone. No words stand for each system's yardsticks and families.
 * Both lists end with NULL. Release the result whether or not this succeeds. */
bool agenda_read(const char *const *words, const char *const *assignments, agenda *result,
                 failure *why);
void agenda_release(agenda *target);

/* How many trials from `first` on belong to its size sweep; 0 if it is not part of one. */
size_t agenda_sweep_length(const agenda *source, size_t first);

#endif
