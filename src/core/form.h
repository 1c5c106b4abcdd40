/* Tuned forms: other dispatches that compute the same state as a run of a plan's own. A form is a
 * second plan, with the first one's lanes and dispatches at the same indices and its own after
 * them, so a back end that is made for it can run either. docs/forms.md has the scheme. */
#ifndef CORE_FORM_H
#define CORE_FORM_H

#include "core/backend.h"

enum { TUNING_MAX_STAGES = 12 };

typedef struct tuned_form tuned_form;

/* Consecutive dispatches of the plain plan, of one system and one period. */
typedef struct {
    const dispatch *first;
    size_t length;
} dispatch_run;

/* One way to tune, wherever a plan has the stages for it. */
typedef struct {
    const char *name; /* as --form gives it; NULL ends a table */
    bool on_device;   /* or on `ref` */
    /* If it can stand for the first few dispatches of `rest`, it adds its own and says how many. */
    size_t (*apply)(tuned_form *target, dispatch_run rest);
    const stage *(*stages[TUNING_MAX_STAGES])(void); /* its own shaders */
} form_tuning;

/* A turn of a run may do some of the next turn's work, if that is in the same job and no one-shot
 * comes between. It then hands over, and the next turn takes over. */
typedef enum {
    ALWAYS,
    IF_HANDING_OVER,
    UNLESS_HANDING_OVER,
    IF_TAKING_OVER,
    UNLESS_TAKING_OVER
} turn_condition;

typedef struct {
    uint32_t substep;
    bool takes_over, hands_over;
} form_turn;

typedef struct {
    const form_tuning *tuning;
    uint32_t plain_first, plain_length, tuned_first, tuned_length;
    bool chosen;
} substitution;

struct tuned_form {
    plan plan; /* it borrows the storage of the plain plan's lanes */
    const plan *plain;
    substitution *substitutions; /* in the plan's order */
    size_t count;
    turn_condition *conditions; /* of its own dispatches */
    uint32_t *starting_at; /* for each plain dispatch, 1 + the substitution that it begins, or 0 */
};

/* Applies the tunings of that name, or with NULL all, and chooses every substitution. There is a
 * table of tunings, or NULL, for each part of the plan. */
tuned_form *form_create(const plan *plain, const form_tuning *const *tables, const char *name,
                        bool on_device, failure *why);
void form_destroy(tuned_form *target);

/* Its own lanes. They are never hashed or saved, and what they hold changes no result. */
lane_set form_private_lanes(const tuned_form *source);

/* The chosen substitution whose whole run these tasks begin with, or NULL. */
const substitution *form_match(const tuned_form *source, const task *tasks, size_t count);

/* Transient lanes that only one run uses. Its substitution may leave other values in them. */
lane_set form_inner_lanes(const tuned_form *source);

/* Lists a substitution's tasks in one turn, at most `tuned_length`, and returns their number. */
size_t form_tasks(const tuned_form *source, const substitution *chosen, form_turn turn,
                  task *tasks);

/* A job's tasks with every whole run replaced, for free(). They are the form's plan's. */
task *form_rewrite(const tuned_form *source, const job *work, size_t *count, failure *why);

/* Runs a job of the plain plan in that way. A job with times is run as it is. */
bool form_execute(const tuned_form *source, backend *runner, job work, failure *why);

/* For tunings. */

bool run_has(dispatch_run run, size_t index, const stage *declared);

/* The lane in the slot of that name in the first dispatch that has one, or NULL. */
const lane *run_lane(const tuned_form *source, dispatch_run run, const char *slot);

/* Whether a recurring dispatch outside the run writes a lane that this one reads. */
bool run_is_disturbed(const tuned_form *source, dispatch_run run, const dispatch *reader);

/* Adds a zeroed private lane. NULL once the form's plan is in trouble. */
lane *form_add_lane(tuned_form *target, lane_type type, uint32_t count);

/* Adds a dispatch, with the slots that the request does not bind bound as they are in the run. Its
 * period counts the run's turns. */
void form_add_dispatch(tuned_form *target, dispatch_run run, turn_condition when,
                       dispatch_request request);

/* Adds one of the plain plan's dispatches again, as it is. */
void form_keep_dispatch(tuned_form *target, turn_condition when, const dispatch *call);

/* The same on `ref`, in every turn, over as many of its elements as that `list_extent` counts. */
void form_keep_gated(tuned_form *target, const dispatch *call, const lane *gate);

#endif
