/* What the tests of snapshots and recordings share. */
#ifndef TESTS_SAVING_SUPPORT_H
#define TESTS_SAVING_SUPPORT_H

#include "tests/support/support.h"

/* For each scene of the default suite but the probes: saves a third of the way through on one back
 * end, resumes on the other, and expects the hash and the events of a run that was never cut. */
void expect_resumed_runs_to_agree(world_options first, world_options second);

#endif
