/* Stands in for OpenMP's header in a build without it, where every team is one thread. */
#ifndef REF_SERIAL_OMP_H
#define REF_SERIAL_OMP_H

static inline int omp_get_max_threads(void) {
    return 1;
}

static inline int omp_get_num_threads(void) {
    return 1;
}

static inline int omp_get_thread_num(void) {
    return 0;
}

#endif
