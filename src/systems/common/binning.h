/* A private index of particles, tile by tile, so that a work group's particles lie close together
 * and can be summed before any global atomic. An index that is out of date only costs time. */
#ifndef SYSTEMS_COMMON_BINNING_H
#define SYSTEMS_COMMON_BINNING_H

#include "core/form.h"
#include "systems/common/binning_layout.h"

#define BINNING_STAGES common_bin_stage, common_scan_bins_stage, common_sort_bins_stage

/* Adds the dispatches that sort the run's "position" lane every `period` turns, and returns the
 * index. `cells` is the world's size; `shift` is that of the smallest tile that will do. */
const lane *form_add_binning(tuned_form *target, dispatch_run run, const int cells[3], int shift,
                             uint32_t period);

#endif
