#include "render/ground_scene.h"

#include "systems/crater/blocks.h"

#include <stdlib.h>

#define SUN_YAW (-45.0) /* as SMOKE_SUNWARD */
#define SUN_PITCH 35.26
#define SUN_DISTANCE 30.0f /* times the eye's, so that its rays are all but parallel */
#define SUN_WIDENING 1.5f  /* of what the eye has in view */
#define TUMBLE 0.035       /* radians in a step of debris */
enum { SUN_PIXELS = 1024, SHRINKING = 10 /* substeps in which debris dwindles at its end */ };

static const world *part_of(const world *source, const system_kind *system) {
    for (size_t part = 0; part < source->scene->part_count; part++) {
        const scene *own = source->scene->parts[part];
        if (own->system == system && own->ground_role != GROUND_UNRELATED)
            return source->parts[part];
    }
    return source->scene->system == system ? source : NULL;
}

static camera camera_for(const ground_scene *seen, double yaw, double pitch) {
    const crater_picture *picture = &seen->crater->picture;
    const voxel size = seen->crater->grid.size;
    const vector whole = {(float)size.x, (float)size.y, (float)size.z};
    const vector target = isnan(picture->target[0])
                              ? vector_times(whole, (vector){0.5f, 0.35f, 0.5f})
                              : vector_of(triple_at(picture->target));
    const vector metres = vector_scaled(whole, seen->voxel);
    const int width = picture->pixels[0] * GROUND_SAMPLES,
              height = picture->pixels[1] * GROUND_SAMPLES;
    camera view = camera_framing(metres, (width + height) / 2, yaw, pitch, picture->zoom);
    view.width = width;
    view.height = height;
    view.eye = vector_plus(vector_plus(view.eye, metres, -0.5f),
                           vector_plus(seen->origin, target, seen->voxel), 1);
    return view;
}

static camera sun_for(const ground_scene *seen) {
    const voxel size = seen->crater->grid.size;
    const float away = 2 * seen->voxel * (float)fmax(fmax(size.x, size.y), size.z);
    camera view = camera_for(seen, SUN_YAW, SUN_PITCH);
    view.eye = vector_plus(view.eye, view.forward, (1 - SUN_DISTANCE) * away);
    view.focal *=
        SUN_DISTANCE / SUN_WIDENING * SUN_PIXELS / fmaxf((float)view.width, (float)view.height);
    view.width = view.height = SUN_PIXELS;
    return view;
}

/* `lead` is the share of a substep by which the world's clock is ahead of the crater's. */
static void expose_debris(const ground_scene *seen, exposure *shot, double lead) {
    bodies_hull hulls[BODIES_HULL] = {0};
    bodies_stock_hulls(hulls);
    const double unit = (double)seen->voxel / (1 << CRATER_DEBRIS_BITS);
    for (int slot = 0; slot < seen->crater->debris.count; slot++) {
        const crater_fragment *piece = &seen->debris[slot];
        if (!piece->block)
            continue;
        const float half = (float)(CRATER_DEBRIS_RADIUS * unit *
                                   fmin((double)(CRATER_DEBRIS_LIFE - piece->age) / SHRINKING, 1));
        const bodies_shape cube = {
            .stretch = {half, half, half}, .hull = BODIES_BOX, .reach = 2 * half};
        const triple at = {piece->position[0], piece->position[1], piece->position[2]},
                     way = {piece->velocity[0], piece->velocity[1], piece->velocity[2]};
        const double turn = TUMBLE * piece->flown, bearing = slot;
        const bodies_state body = {
            .position = triple_plus(widened(seen->origin),
                                    triple_plus(at, way, lead * CRATER_DEBRIS_STEPS), unit),
            .axis = triple_scaled((triple){cos(bearing), 0, sin(bearing)}, sin(turn / 2)),
            .w = cos(turn / 2)};
        expose_shape(shot, &cube, hulls, body, seen->bodies.shape_count + slot + 1);
    }
}

static bool add_fire(ground_scene *seen, const world *own, failure *why) {
    const fireball_scene *fire = own->scene->setup;
    seen->cloud = smoke_create(fire, &own->plan, own->substep,
                               (smoke_options){fire->picture.detail, .fade = true}, why);
    if (!seen->cloud)
        return false;
    smoke_light(seen->cloud);
    seen->lamp_count = fire_lamps_of(seen->cloud, seen->lamps);
    return true;
}

bool ground_scene_open(const world *source, ground_scene *seen, failure *why) {
    const world *land = part_of(source, &crater_system), *bodies = part_of(source, &bodies_system),
                *fire = part_of(source, &fireball_system);
    const crater_scene *crater = land->scene->setup;
    *seen = (ground_scene){crater, .origin = vector_of(triple_at(source->scene->ground.origin)),
                           .voxel = (float)crater->voxel};
    if (bodies)
        seen->bodies = bodies_view_of(bodies->scene->setup, &bodies->plan);
    seen->eye.view = camera_for(seen, crater->picture.yaw, crater->picture.pitch);
    seen->sun.view = sun_for(seen);
    if (!crater_view_open(crater, &land->plan, &seen->blocks, why) ||
        !expose_bodies(&seen->eye, &seen->bodies, why) ||
        !expose_bodies(&seen->sun, &seen->bodies, why) || (fire && !add_fire(seen, fire, why)))
        return false;
    if (crater->debris.count) {
        const double lead =
            scene_seconds(source->scene, source->substep) / CRATER_SECONDS - land->substep;
        seen->debris = plan_values(&land->plan, "crater.debris", 0);
        expose_debris(seen, &seen->eye, lead);
        expose_debris(seen, &seen->sun, lead);
    }
    seen->colours = crater_block_colours(&seen->blocks.intact.names, why);
    return seen->colours != NULL;
}

void ground_scene_close(ground_scene *seen) {
    crater_view_close(&seen->blocks);
    smoke_destroy(seen->cloud);
    free(seen->colours);
    free(seen->eye.seen);
    free(seen->sun.seen);
}

voxel_hit ground_scene_hit(const ground_scene *seen, ray line, float far) {
    line.from = vector_scaled(vector_plus(line.from, seen->origin, -1), 1 / seen->voxel);
    voxel_hit hit = voxels_first_hit(&seen->blocks.carved, line, far / seen->voxel);
    hit.distance *= seen->voxel;
    return hit;
}
