#include "tests/systems/lab/support.h"

const char *const charges[CHARGE_KINDS] = {"firecracker", "reactive_burn", "sealed_charge"};

world *lab_world_from(int seed, const char *keys) {
    return world_from("version: 1\nseed: %d\nduration: 1\nlab: {%s}\n", seed, keys);
}

world *stock_world(const char *name, int seed) {
    failure why;
    scene *loaded = scene_load(name, (const char *[]){formatted("seed=%d", seed), NULL}, &why);
    cr_assert_not_null(loaded, "%s", why.message);
    return plain_world(kept_scene(loaded));
}

const char *station(const char *material, double x, const char *more_keys) {
    return formatted("{material: %s, disc: {center: [%g, 0.12], radius: 0.12}, %s}", material, x,
                     more_keys);
}

const char *layer(const char *material, double from, double to, double height,
                  const char *more_keys) {
    return formatted("{material: %s, box: {min: [%g, 0], max: [%g, %g]}, %s}", material, from, to,
                     height, more_keys);
}

const lab_object_def *body_of(const world *lab, int object) {
    return &((const lab_scene *)lab->scene->setup)->bodies[object];
}

lab_outcome outcome_of(const world *lab, int object) {
    return lab_outcome_of(lab->scene->setup, &lab->plan, (size_t)object);
}

int events_of_kind(const world *lab, uint32_t kind) {
    int count = 0;
    for (size_t i = 0; i < lab->events.count; i++)
        count += lab->events.items[i].kind == kind;
    return count;
}

double run_until_vent(world *lab, int object, double seconds) {
    while (isnan(outcome_of(lab, object).first_vent) &&
           scene_seconds(lab->scene, lab->substep) < seconds)
        run_for(lab, 0.05);
    return outcome_of(lab, object).first_vent;
}

double particle_value(const world *lab, const char *lane_name, int plane, int particle) {
    return (double)((const float *)plan_values(&lab->plan, lane_name, (uint32_t)plane))[particle];
}

bool has_status(const world *lab, int particle, uint32_t bit) {
    return ((const uint32_t *)plan_values(&lab->plan, "lab.status", 0))[particle] & bit;
}

spread spread_of(const world *lab, int object, const char *lane_name, int plane) {
    spread result = {.least = HUGE_VAL, .most = -HUGE_VAL};
    FOR_EACH_PARTICLE(particle, lab, object) {
        const double value = particle_value(lab, lane_name, plane, particle);
        result = (spread){fmin(result.least, value), result.mean + value, fmax(result.most, value)};
    }
    result.mean /= body_of(lab, object)->count;
    return result;
}

double air_at(const world *lab, const char *lane_name, double x, double y) {
    const lab_scene *keys = lab->scene->setup;
    const int pitch = air_grid_of(keys->cells[0], keys->cells[1]).pitch;
    const float *values = plan_values(&lab->plan, lane_name, 0);
    return (double)values[((int)(y / keys->cell) + 1) * pitch + (int)(x / keys->cell) + 1];
}

world *wave_world_from(int seed, const char *keys) {
    return world_from("version: 2\nseed: %d\nduration: 1\nlab: {%s}\n", seed, keys);
}

world *after(world *lab, double seconds) {
    run_for(lab, seconds);
    return lab;
}

const event *blast_event(const world *lab, int index) {
    for (size_t i = 0; i < lab->events.count; i++)
        if (lab->events.items[i].kind == LAB_BLAST_EVENT && index-- == 0)
            return &lab->events.items[i];
    cr_assert_fail("there are too few blasts");
    return NULL;
}
