/* The views of grids: the air's volumes, and terrain. */
#include "api/call.h"
#include "systems/blocks/blocks.h"
#include "systems/crater/crater.h"
#include "systems/fireball/fireball.h"
#include "systems/lab/lab.h"

#include <string.h>

typedef struct {
    air_grid grid;
    double cell, ambient; /* m, K */
} air_facts;

/* False if the system has no air. */
static bool find_air(const brs_world *self, const api_system *system, air_facts *air) {
    if (system->kind == &lab_system) {
        const lab_scene *lab = system->setup;
        *air = (air_facts){air_grid_of(lab->cells[0], lab->cells[1]), lab->cell,
                           lab_ambient_at(lab, world_part(self->running, system->part)->substep)};
        return true;
    }
    if (system->kind != &fireball_system)
        return false;
    const fireball_scene *fire = system->setup;
    *air = (air_facts){fireball_grid(fire), fire->cell, FIREBALL_AMBIENT};
    return true;
}

static const struct {
    const char *name, *lane;
    int face; /* the axis along which its values lie on faces, which is also their plane; or -1 */
} fields[] = {
    [BRS_FIELD_TEMPERATURE] = {"temperature", "air.temperature", -1},
    [BRS_FIELD_VELOCITY_X] = {"velocity along x", "air.velocity", 0},
    [BRS_FIELD_VELOCITY_Y] = {"velocity along y", "air.velocity", 1},
    [BRS_FIELD_VELOCITY_Z] = {"velocity along z", "air.velocity", 2},
    [BRS_FIELD_SOOT] = {"soot", "air.soot", -1},
    [BRS_FIELD_OXYGEN] = {"oxygen", "air.oxygen", -1},
    [BRS_FIELD_DISTANCE] = {"distance to terrain", "lab.distance", -1},
};

static bool read_volume(brs_world *self, const char *system, brs_field field, brs_volume *volume,
                        failure *why) {
    api_system found;
    air_facts air;
    if (!api_find_system(self, system, &found, why))
        return false;
    if (!find_air(self, &found, &air))
        return FAIL(why, FAILURE_INPUT, "%s has no air; lab and fireball have", found.kind->name);
    if ((size_t)field >= COUNT_OF(fields))
        return FAIL(why, FAILURE_INPUT, "field is %d; expected a BRS_FIELD_", (int)field);
    const lane *source = plan_find_lane(found.state, fields[field].lane);
    const int face = fields[field].face;
    if (!source || face >= (int)source->planes)
        return FAIL(why, FAILURE_INPUT, "this %s has no %s", found.kind->name, fields[field].name);
    const air_grid grid = air.grid;
    const float *plane = lane_plane(source, face < 0 ? 0 : (uint32_t)face), cell = (float)air.cell;
    *volume = (brs_volume){plane + air_cell_at(grid, 1, 1, 1),
                           {grid.columns, grid.rows, grid.slab ? grid.layers : 1},
                           {1, grid.pitch, grid.slab},
                           {cell / 2, cell / 2, grid.slab ? cell / 2 : 0},
                           cell,
                           field == BRS_FIELD_TEMPERATURE ? (float)air.ambient
                                                          : (float)(field == BRS_FIELD_OXYGEN),
                           1};
    if (field == BRS_FIELD_DISTANCE) { /* at the cells' corners, and in cells */
        const int pitch = lab_node_pitch(found.setup);
        *volume = (brs_volume){plane + pitch + 1,
                               {grid.columns + 1, grid.rows + 1, 1},
                               {1, pitch},
                               .cell = cell,
                               .scale = cell};
    }
    if (face >= 0) {
        volume->size[face]++;
        volume->origin[face] = 0;
    }
    return api_fetch_named(self, &found, (const char *[]){fields[field].lane, NULL}, why);
}

bool brs_get_volume(brs_world *self, const char *system, brs_field field, brs_volume *volume,
                    brs_error *error) {
    api_call call = call_begin();
    return call_end(&call,
                    GIVEN_WORLD(call) && GIVEN(call, volume) &&
                        read_volume(self, system, field, volume, &call.why),
                    error);
}

/* A system's terrain: `cell_at` reads some of the later members. */
typedef struct terrain_source terrain_source;
struct terrain_source {
    brs_terrain shape;
    const char *lanes[3];
    uint16_t (*cell_at)(const terrain_source *self, voxel at);
    air_grid air;
    const float *room;
    const uint32_t *kinds, *health;
    voxel_grid voxels;
};

static uint16_t air_cell(const terrain_source *self, voxel at) {
    return self->room[air_cell_at(self->air, at.x + 1, at.y + 1, at.z + 1)] == 0;
}

static uint16_t lab_cell(const terrain_source *self, voxel at) {
    const uint32_t kind = self->kinds[air_cell_at(self->air, at.x + 1, at.y + 1, 0)];
    return kind < LAB_LEGEND_KINDS ? (uint16_t)kind : 1;
}

static uint16_t blocks_cell(const terrain_source *self, voxel at) {
    const int cell = at.y * self->shape.size[0] + at.x;
    return self->health[cell] ? (uint16_t)self->kinds[cell] : 0;
}

static uint16_t crater_cell(const terrain_source *self, voxel at) {
    return grid_at(&self->voxels, at);
}

static bool find_terrain(const brs_world *self, const api_system *system, terrain_source *source,
                         failure *why) {
    air_facts air;
    if (find_air(self, system, &air)) {
        const air_grid grid = air.grid;
        *source = (terrain_source){
            {{grid.columns, grid.rows, grid.slab ? grid.layers : 1}, (float)air.cell},
            {"air.room"},
            air_cell,
            grid,
            .room = plan_values(system->state, "air.room", 0)};
        const lane *kinds = plan_find_lane(system->state, "lab.kind");
        if (kinds)
            *source =
                (terrain_source){source->shape, {"lab.kind"}, lab_cell, grid, .kinds = kinds->data};
    } else if (system->kind == &blocks_system) {
        const blocks_scene *blocks = system->setup;
        *source = (terrain_source){{{blocks->width, blocks->height, 1}, 1},
                                   {"blocks.kind", "blocks.health"},
                                   blocks_cell,
                                   .kinds = plan_values(system->state, "blocks.kind", 0),
                                   .health = plan_values(system->state, "blocks.health", 0)};
    } else if (system->kind == &crater_system) {
        voxel_grid grid = crater_blocks(system->setup, system->state);
        grid.removed = plan_values(system->state, "crater.gone", 0);
        *source = (terrain_source){{{grid.size.x, grid.size.y, grid.size.z}, 1},
                                   {"crater.gone"},
                                   crater_cell,
                                   .voxels = grid};
    } else {
        return FAIL(why, FAILURE_INPUT, "%s has no terrain; lab, fireball, blocks and crater have",
                    system->kind->name);
    }
    return true;
}

bool brs_get_terrain(brs_world *self, const char *system, brs_terrain *terrain, brs_error *error) {
    api_call call = call_begin();
    api_system found;
    terrain_source source;
    const bool good = GIVEN_WORLD(call) && GIVEN(call, terrain) &&
                      api_find_system(self, system, &found, &call.why) &&
                      find_terrain(self, &found, &source, &call.why);
    if (good)
        *terrain = source.shape;
    return call_end(&call, good, error);
}

static bool read_cells(brs_world *self, const char *system, const command *box, uint16_t *cells,
                       failure *why) {
    api_system found;
    terrain_source source;
    const size_t count = command_cell_count(box);
    if (!count)
        return FAIL(why, FAILURE_INPUT, "expected a box of 1 to %d cells", COMMAND_MAX_CELLS);
    if (!api_find_system(self, system, &found, why) || !find_terrain(self, &found, &source, why) ||
        !api_fetch_named(self, &found, source.lanes, why))
        return false;
    memset(cells, 0, count * sizeof *cells);
    int first[3], end[3];
    for (int axis = 0; axis < 3; axis++) {
        const int64_t last = (int64_t)box->corner[axis] + box->size[axis];
        first[axis] = box->corner[axis] > 0 ? box->corner[axis] : 0;
        end[axis] = last < source.shape.size[axis] ? (int)last : source.shape.size[axis];
    }
    for (int z = first[2]; z < end[2]; z++)
        for (int y = first[1]; y < end[1]; y++) {
            const int row = (z - box->corner[2]) * box->size[1] + (y - box->corner[1]);
            for (int x = first[0]; x < end[0]; x++)
                cells[row * box->size[0] + (x - box->corner[0])] =
                    source.cell_at(&source, (voxel){x, y, z});
        }
    return true;
}

bool brs_get_cells(brs_world *self, const char *system, const int32_t corner[3],
                   const int32_t size[3], uint16_t *cells, brs_error *error) {
    api_call call = call_begin();
    if (!GIVEN_WORLD(call) || !GIVEN(call, corner) || !GIVEN(call, size) || !GIVEN(call, cells))
        return call_end(&call, false, error);
    command box = {0};
    memcpy(box.corner, corner, sizeof box.corner);
    memcpy(box.size, size, sizeof box.size);
    return call_end(&call, read_cells(self, system, &box, cells, &call.why), error);
}

const char *brs_block_name(const brs_world *self, uint16_t block) {
    failure absent;
    api_system found;
    if (!api_find_system(self, crater_system.name, &found, &absent))
        return NULL;
    const name_list *own = &((const crater_scene *)found.setup)->grid.names;
    if (block < own->count)
        return own->names[block];
    const size_t added = block - own->count;
    return added < crater_ledger_of(found.state)->added_count
               ? (const char *)plan_values(found.state, "crater.names", 0) +
                     added * CRATER_ADDED_NAME_SIZE
               : NULL;
}
