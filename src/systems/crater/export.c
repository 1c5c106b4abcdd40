#include "systems/crater/export.h"

#include "formats/output.h"
#include "formats/schem.h"
#include "formats/vox.h"
#include "systems/crater/blocks.h"
#include "systems/crater/vanilla.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VOX_VOXELS = 1 << 24, MOST_LISTED = 20 };

typedef struct {
    const crater_scene *crater;
    const voxel_grid *carved;
    const grid_origin *origin; /* NULL unless it is of the format in hand */
    text file;
    name_list warnings;
    text lacked; /* names that Minecraft does not have */
    size_t lacked_count;
} exporter;

static void rename_for_minecraft(void *context, full_name *name) {
    exporter *self = context;
    crater_use_minecrafts_name(self->crater, name);
    const plain_name plain = crater_plain_name(name->name);
    double ignored = 0;
    if (!strchr(plain.name, ':') && !vanilla_resistance(plain.name, &ignored) &&
        self->lacked_count++ < MOST_LISTED)
        text_add(&self->lacked, "%s%s", self->lacked.length ? ", " : "", plain.name);
}

static bool make_schem(exporter *self, failure *why) {
    const schem_options options = {self->origin, self->crater->schem_version, rename_for_minecraft,
                                   self};
    bool good = schem_write(self->carved, options, &self->file, &self->warnings, why);
    if (good && self->lacked_count) {
        char *names = text_finish(&self->lacked, why);
        good = names && name_list_format(&self->warnings, why,
                                         "Minecraft has no %s%s, so WorldEdit will paste air there",
                                         names, self->lacked_count > MOST_LISTED ? ", ..." : "");
        free(names);
    }
    free(self->lacked.data);
    return good;
}

static bool count_solid(const voxel_grid *grid, uint64_t *total, failure *why) {
    uint64_t *counts = allocate(grid->names.count, sizeof *counts, why);
    if (!counts)
        return false;
    grid_count(grid, counts);
    for (size_t block = 0; block < grid->names.count; block++)
        *total += counts[block];
    free(counts);
    return true;
}

/* A .vox takes four bytes a block, so a large world gets none, unless it came as one. */
static bool make_vox(exporter *self, failure *why) {
    const voxel_grid *grid = self->carved;
    const uint64_t most = self->origin ? VOX_MAX_VOXELS : MOST_VOX_VOXELS;
    uint64_t total = 0;
    if (!count_solid(grid, &total, why))
        return false;
    if (total > most)
        return name_list_format(&self->warnings, why,
                                "not written, as the world has %llu blocks; the limit is %llu",
                                (unsigned long long)total, (unsigned long long)most) != NULL;
    uint32_t *colours = crater_block_colours(&grid->names, why);
    const bool good =
        colours &&
        (self->origin ? vox_rewrite(grid, self->origin, colours, &self->file, &self->warnings, why)
                      : vox_write(grid, colours, &self->file, &self->warnings, why));
    free(colours);
    return good;
}

/* Where there is nothing to write, an earlier run's file goes. */
static bool write_file(exporter self, bool is_vox, const char *folder, name_list *warnings,
                       failure *why) {
    if (is_vox != self.crater->file.is_vox)
        self.origin = NULL;
    char *path = text_format(why, "%s/world.%s", folder, is_vox ? "vox" : "schem");
    bool good = path && (is_vox ? make_vox : make_schem)(&self, why) &&
                (self.file.length || self.file.out_of_memory ? output_save(path, &self.file, why)
                                                             : output_remove(why, "%s", path));
    for (size_t i = 0; good && i < self.warnings.count; i++)
        good = name_list_format(warnings, why, "%s: %s", path, self.warnings.names[i]) != NULL;
    name_list_release(&self.warnings);
    free(self.file.data);
    free(path);
    return good;
}

/* The file is read again, as the scene's grid has had boxes painted on it. */
bool crater_export(const crater_scene *crater, const plan *state, const char *folder,
                   name_list *warnings, failure *why) {
    crater_view view;
    voxel_grid before = {0};
    const grid_origin origin = {crater->file.bytes, crater->file.size, &before};
    const exporter self = {crater, &view.carved, .origin = origin.bytes ? &origin : NULL};
    const bool good = crater_view_open(crater, state, &view, why) &&
                      (!origin.bytes || crater_parse_file(crater, &before, why)) &&
                      write_file(self, false, folder, warnings, why) &&
                      write_file(self, true, folder, warnings, why);
    grid_release(&before);
    crater_view_close(&view);
    return good;
}
