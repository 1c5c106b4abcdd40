/* The size from which a device is faster than `ref`. */
#ifndef BENCH_CROSSOVER_H
#define BENCH_CROSSOVER_H

#include "bench/trial.h"

typedef enum {
    CROSSOVER_UNKNOWN, /* no size was timed on both */
    CROSSOVER_NEVER,   /* `ref` is faster at the largest size, `elements` */
    CROSSOVER_ALWAYS,  /* the device is faster from the smallest size, `elements`, on */
    CROSSOVER_AT,      /* `elements` is interpolated between two sizes, on logarithmic axes */
} crossover_kind;

typedef struct {
    crossover_kind kind;
    double elements;
} crossover;

/* `device` is an index into each point's timings. */
crossover crossover_find(const trial *points, size_t count, size_t device);

#endif
