/* The lab's particles in its picture. */
#include "render/lab_easel.h"

#include <string.h>

#define PARTICLE_RADIUS 0.37f
#define SEAMLESS_RADIUS 0.47f /* no flame shows between particles so large */
#define SHUTTER 0.004f        /* s: how long a fragment's streak is */

#define SILHOUETTE 0.6f /* how much of a flame a charge in front of it hides; a solid hides all */
#define BACKLIT 0.25f   /* of the light there, what falls on its near side */
#define BRIGHTEST_BACKLIT 0.1f /* red; with more, a crate would have the colour of the flames */

static const vector charred = {0.07f, 0.065f, 0.06f};

static vector material_colour(const lab_material *material) {
    static const struct {
        const char *name;
        vector paint;
    } palette[] = {{"firecracker", {2.2f, 0.1f, 0.12f}}, {"reactive_burn", {0.3f, 1.3f, 0.15f}},
                   {"sealed_charge", {0.12f, 0.5f, 2}},  {"flammable_fluid", {0.2f, 1.6f, 1.3f}},
                   {"tinder", {2.2f, 1.6f, 0.6f}},       {"peat", {0.9f, 0.45f, 0.17f}},
                   {"ember", {1.4f, 0.4f, 0.17f}}};
    for (size_t i = 0; i < COUNT_OF(palette); i++)
        if (strcmp(palette[i].name, material->name) == 0)
            return palette[i].paint;
    return (vector){1.3f, 1.3f, 1.35f};
}

static vector planes_at(const float *planes, int stride, int particle) {
    return (vector){planes[particle], planes[stride + particle], 0};
}

/* The middle of an object's particles, with their root-mean-square distance from it as z. */
static vector spread_of(const float *position, int stride, const lab_object *object) {
    vector middle = {0};
    for (int i = 0; i < object->count; i++)
        middle =
            vector_mix(middle, planes_at(position, stride, object->first + i), 1 / (float)(i + 1));
    float squared = 0;
    for (int i = 0; i < object->count; i++) {
        const vector offset =
            vector_plus(planes_at(position, stride, object->first + i), middle, -1);
        squared += vector_dot(offset, offset) / (float)object->count;
    }
    return (vector){middle.x, middle.y, sqrtf(squared) + 1};
}

/* A highlight above and left of the middle makes a disc look like a ball. */
static float roundness(vector at, vector spread) {
    const vector offset = {(at.x - spread.x) / spread.z + 0.3f, (at.y - spread.y) / spread.z - 0.4f,
                           0};
    return 0.08f + 1.1f / (1 + 3 * vector_dot(offset, offset));
}

static vector backlit(vector light) {
    return vector_scaled(light, fminf(BACKLIT, BRIGHTEST_BACKLIT / light.x));
}

void lab_draw_particles(lab_easel *work, particle_pass pass) {
    const plan *state = work->state;
    const float *position = plan_values(state, "lab.position", 0),
                *kick = plan_values(state, "lab.kick", 0),
                *velocity = plan_values(state, "lab.velocity", 0),
                *fuse = plan_values(state, "lab.damage", 0),
                *crack = plan_values(state, "lab.jp", 0),
                *temperature = plan_values(state, "lab.temperature", 0),
                *seed = plan_values(state, "lab.traits", LAB_SEED);
    const uint32_t *status = plan_values(state, "lab.status", 0);
    const lab_object *objects = plan_values(state, "lab.objects", 0);
    const int stride = PLANE_STRIDE(work->lab->capacity);
    const float scale = work->frame.scale, streak = SHUTTER * scale / (float)work->lab->cell;
    for (const lab_object *object = objects; object < objects + lab_slot_count(work->lab);
         object++) {
        const vector fresh = material_colour(lab_material_at(object->material)),
                     spread = spread_of(position, stride, object);
        /* What the wave throws flies within its flames, and shows only if it stays dark. */
        const bool is_thrown = work->lab->wave && object->puff == 0 && object->choking == 0;
        for (int i = object->first; i < object->first + object->count; i++) {
            if (status[i] & LAB_GONE)
                continue;
            const vector at = vector_plus((vector){0, (float)work->frame.ground, 0},
                                          planes_at(position, stride, i), scale);
            const vector tail = vector_plus(
                at, vector_plus(planes_at(velocity, stride, i), planes_at(kick, stride, i), 1),
                -streak);
            const bool vented = status[i] & LAB_VENTED,
                       fragment = vented && crack[i] > object->forget_above;
            const float radius = PARTICLE_RADIUS * scale * (fragment ? 0.3f + 0.4f * seed[i] : 1);
            const float glow = glow_of(temperature[i] - (float)work->lab->air.temperature);
            if (pass == AS_GLOW && glow > 0 && !is_thrown)
                film_shine(&work->picture,
                           (stroke){at.x, at.y, tail.x, fmaxf(tail.y, (float)work->frame.ground),
                                    (fragment ? 0.7f : 1) * radius},
                           vector_scaled(fire_colour(glow), fragment ? 1 : 0.35f));
            const stroke dot = {at.x, at.y, at.x, at.y, radius};
            const vector tint =
                vector_scaled(vector_mix(fresh, charred, ramp(fuse[i], 0, 0.7f)),
                              (0.9f + 0.1f * seed[i]) *
                                  (vented ? 1 : roundness(planes_at(position, stride, i), spread)));
            if (pass == AS_SILHOUETTES && !fragment && object->choking == 0)
                film_cover(&work->picture,
                           is_thrown ? (stroke){at.x, at.y, at.x, at.y, SEAMLESS_RADIUS * scale}
                                     : dot,
                           vector_times(tint, backlit(lab_light_at(work, at.x, at.y))), SILHOUETTE);
            if (pass != AS_SURFACES)
                continue;
            film_cover(&work->picture, dot, tint, 1);
            const vector coarse = vector_scaled(at, 1.0f / COARSENESS);
            film_cover(&work->shade,
                       (stroke){coarse.x, coarse.y, coarse.x, coarse.y, radius / COARSENESS},
                       (vector){0.5f, 0, 0}, 0.5f);
        }
    }
}
