/* Blast resistances of Java Edition 26.1, and of the blocks renamed since 1.13. The figures are
 * those of PrismarineJS's minecraft-data 3.119.0 (MIT). */
#include "systems/crater/vanilla.h"

#include "formats/vox.h"

#include <string.h>

/* A row's patterns are parted by spaces. As in a shell, {a,b} stands for each of its words. */
#define DYE                                                                                     \
    "{white,orange,magenta,light_blue,yellow,lime,pink,gray,light_gray,cyan,purple,blue,brown," \
    "green,red,black}"
#define SAPLINGS "oak,spruce,birch,jungle,acacia,cherry,dark_oak,pale_oak"
#define TREE "{" SAPLINGS ",mangrove}"
#define WOOD "{" SAPLINGS ",mangrove,bamboo,crimson,warped}"
#define CORAL "{,dead_}{tube,brain,bubble,fire,horn}_coral"
#define WEATHERED "{,waxed_}{,exposed_,weathered_,oxidized_}"
#define POTTED "{,potted_}"

static const struct {
    double resistance;
    const char *patterns;
} rows[] = {
    {0, "{,cave_,void_}air structure_void bubble_column moving_piston nether_portal {,soul_}fire "
        "tnt {slime,honey,resin}_block resin_clump scaffolding end_rod {flower,decorated}_pot "
        "{,soul_,copper_,redstone_}{,wall_}torch redstone_wire repeater comparator "
        "tripwire{,_hook} frogspawn dried_ghast "
     /* plants */
     POTTED "{" SAPLINGS "}_sapling " POTTED "{red,orange,white,pink}_tulip " POTTED
        "{mangrove_propagule,fern,dead_bush,dandelion,golden_dandelion,torchflower,poppy,"
        "blue_orchid,allium,azure_bluet,oxeye_daisy,cornflower,wither_rose,lily_of_the_valley,"
        "brown_mushroom,red_mushroom,open_eyeblossom,closed_eyeblossom} " POTTED
        "{crimson,warped}_{fungus,roots} potted_{cactus,bamboo} {,flowering_}azalea "
        "potted_{,flowering_}azalea_bush {,short_,tall_}grass {short,tall}_dry_grass large_fern "
        "{,rose_,sweet_berry_,firefly_}bush sunflower lilac peony cactus_flower pink_petals "
        "wildflowers leaf_litter spore_blossom small_dripleaf hanging_roots pale_hanging_moss "
        "{weeping,twisting,cave}_vines{,_plant} nether_{wart,sprouts} wheat carrots potatoes "
        "beetroots sugar_cane {,attached_}{pumpkin,melon}_stem torchflower_crop "
        "pitcher_{crop,plant} lily_pad {,tall_}seagrass kelp{,_plant} sea_pickle " CORAL
        "{,_fan,_wall_fan}"},
    {0.1, "snow candle " DYE "_{carpet,candle} {,pale_}moss_{carpet,block} big_dripleaf{,_stem}"},
    {0.2, TREE "_leaves {,flowering_}azalea_leaves " DYE "_bed {snow,brown_mushroom,red_mushroom}"
               "_block mushroom_stem vine glow_lichen daylight_detector sculk{,_vein}"},
    {0.25, "suspicious_{sand,gravel} powder_snow"},
    {0.3, "glass{,_pane} tinted_glass " DYE "_stained_glass{,_pane} glowstone redstone_lamp "
          "sea_lantern bee_nest {ochre,verdant,pearlescent}_froglight"},
    {0.4, "ladder cactus netherrack chorus_{plant,flower} {crimson,warped}_nylium"},
    {0.5, "{,coarse_,rooted_}dirt podzol mud {,red_,soul_}sand soul_soil {,packed_,frosted_}ice "
          "{hay,magma}_block lever target brewing_stand {turtle,sniffer}_egg {,candle_}cake " DYE
          "_{candle_cake,concrete_powder} " WOOD "_{button,pressure_plate} "
          "{stone,polished_blackstone}_{button,pressure_plate} "
          "{light,heavy}_weighted_pressure_plate"},
    {0.6, "{grass,honeycomb}_block gravel {,wet_}sponge farmland clay mycelium composter beehive"},
    {0.65, "{dirt,grass}_path"},
    {0.7, "{,muddy_}mangrove_roots {,powered_,detector_,activator_}rail"},
    {0.75, "calcite infested_{stone,cobblestone,deepslate} "
           "infested_{,mossy_,cracked_,chiseled_}stone_bricks"},
    {0.8, DYE "_wool note_block {,chiseled_,cut_}{,red_}sandstone {,red_}sandstone_{stairs,wall} "
              "quartz_{block,pillar,stairs,bricks} chiseled_quartz_block"},
    {1, "{,wall_}sign " WOOD "_{,wall_}{,hanging_}sign " DYE "_{,wall_}banner "
        "{,wither_}skeleton_{,wall_}skull {zombie,player,creeper,dragon,piglin}_{,wall_}head "
        "{,carved_}pumpkin jack_o_lantern melon bamboo{,_sapling} shroomlight "
        "{nether_wart,warped_wart,dripstone}_block"},
    {1.4, DYE "_glazed_terracotta"},
    {1.5, "{,sticky_}piston piston_head {,chiseled_}bookshelf amethyst_{block,cluster} "
          "budding_amethyst {small,medium,large}_amethyst_bud {,calibrated_}sculk_sensor"},
    {1.8, DYE "_concrete"},
    {2, "{,stripped_}" TREE "_{log,wood} {,stripped_}{crimson,warped}_{stem,hyphae} "
        "{bamboo,stripped_bamboo,bone}_block {,water_,lava_,powder_snow_}cauldron "
        "{,soul_}campfire shulker_box " DYE "_shulker_box"},
    {2.5, "{,trapped_}chest barrel loom lectern dried_kelp_block "
          "{crafting,cartography,fletching,smithing}_table"},
    {2.8, "blue_ice"},
    {3, WOOD "_{planks,stairs,slab,fence,fence_gate,door,trapdoor,shelf} "
             "bamboo_mosaic{,_stairs,_slab} packed_mud mud_brick{s,_stairs,_slab,_wall} "
             "{,deepslate_}{coal,copper,iron,gold,lapis,redstone,diamond,emerald}_ore "
             "nether_{gold,quartz}_ore lapis_block cocoa beacon conduit observer "
             "sculk_{catalyst,shrieker} pointed_dripstone"},
    {3.5, "dispenser dropper crafter {,blast_}furnace smoker stonecutter lodestone "
          "{,soul_}lantern " WEATHERED "copper_lantern"},
    {4, "cobweb"},
    {4.2, "terracotta " DYE "_terracotta {,polished_,smooth_}basalt"},
    {4.8, "hopper"},
    {5, "spawner bell iron_{door,trapdoor}"},
    {6, "{,mossy_}cobblestone{,_stairs,_slab,_wall} "
        "{granite,diorite,andesite,prismarine,cobbled_deepslate,polished_deepslate}"
        "{,_stairs,_slab,_wall} {,polished_}{blackstone,tuff}{,_stairs,_slab,_wall} "
        "{stone,polished_granite,polished_diorite,polished_andesite,dark_prismarine,"
        "smooth_sandstone,smooth_red_sandstone,smooth_quartz}{,_stairs,_slab} "
        "{,stone_,mossy_stone_,nether_,red_nether_,resin_,polished_blackstone_,tuff_,deepslate_}"
        "brick{s,_stairs,_slab,_wall} prismarine_brick{s,_stairs,_slab} nether_brick_fence "
        "deepslate deepslate_tile{s,_stairs,_slab,_wall} cracked_deepslate_tiles "
        "cracked_{stone,nether,polished_blackstone,deepslate}_bricks "
        "chiseled_{stone,nether,resin,tuff}_bricks chiseled_{polished_blackstone,tuff,deepslate} "
        "gilded_blackstone smooth_stone{,_slab} {,cut_}{,red_}sandstone_slab "
        "{quartz,petrified_oak}_slab purpur_{block,pillar,stairs,slab} jukebox grindstone "
        /* minerals and metals */
        "{coal,redstone,diamond,emerald,waxed_copper}_block {,raw_}{copper,iron,gold}_block "
        "iron_bars {,iron_}chain {,waxed_}{exposed,weathered,oxidized}_copper " WEATHERED
        "{chiseled_copper,cut_copper,cut_copper_stairs,cut_copper_slab,lightning_rod} " WEATHERED
        "copper_{bars,chain,door,trapdoor,grate,bulb,chest,golem_statue} " CORAL "_block"},
    {9, "end_stone end_stone_brick{s,_stairs,_slab,_wall} dragon_egg"},
    {10, "creaking_heart"},
    {50, "trial_spawner vault"},
    {100, "water lava"},
    {600, "ender_chest"},
    {1200, "{,crying_}obsidian {,chipped_,damaged_}anvil enchanting_table netherite_block "
           "ancient_debris respawn_anchor reinforced_deepslate heavy_core"},
    {3600000, "bedrock end_{portal,portal_frame,gateway} {,repeating_,chain_}command_block "
              "{structure,test,test_instance}_block jigsaw"},
    {3600000.8, "barrier light"},
};

/* Whether a name is one that the first of some patterns stands for. */
static bool matches(const char *pattern, const char *name) {
    for (; *pattern != '{'; pattern++, name++) {
        if (*pattern == ' ' || !*pattern)
            return !*name;
        if (*pattern != *name)
            return false;
    }
    const char *end = strchr(pattern, '}');
    for (const char *word = pattern + 1; word <= end;) {
        const size_t length = strcspn(word, ",}");
        if (strncmp(word, name, length) == 0 && matches(end + 1, name + length))
            return true;
        word += length + 1;
    }
    return false;
}

static bool is_among(const char *patterns, const char *name) {
    while (!matches(patterns, name)) {
        patterns = strchr(patterns, ' ');
        if (!patterns)
            return false;
        patterns++;
    }
    return true;
}

bool vanilla_resistance(const char *name, double *resistance) {
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (is_among(rows[i].patterns, name)) {
            *resistance = rows[i].resistance;
            return true;
        }
    return false;
}

size_t vanilla_list_resistances(double all[VANILLA_MAX_RESISTANCES]) {
    _Static_assert(COUNT_OF(rows) <= VANILLA_MAX_RESISTANCES, "room for all");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        all[i] = rows[i].resistance;
    return COUNT_OF(rows);
}

bool vanilla_is_always_waterlogged(const char *name) {
    return is_among("{,tall_}seagrass kelp{,_plant} bubble_column", name);
}

const char *vanilla_block_like(uint32_t colour) {
    static const struct {
        const char *name;
        uint32_t colour; /* roughly that of its texture */
    } concretes[] = {
        {"white_concrete", 0xcfd5d6},      {"orange_concrete", 0xe06101},
        {"magenta_concrete", 0xa9309f},    {"light_blue_concrete", 0x2489c7},
        {"yellow_concrete", 0xf1af15},     {"lime_concrete", 0x5ea918},
        {"pink_concrete", 0xd6658f},       {"gray_concrete", 0x373a3e},
        {"light_gray_concrete", 0x7d7d73}, {"cyan_concrete", 0x157788},
        {"purple_concrete", 0x64209c},     {"blue_concrete", 0x2d2f8f},
        {"brown_concrete", 0x603c20},      {"green_concrete", 0x495b24},
        {"red_concrete", 0x8e2121},        {"black_concrete", 0x080a0f},
    };
    size_t nearest = 0;
    for (size_t i = 1; i < COUNT_OF(concretes); i++)
        if (vox_colour_gap(concretes[i].colour, colour) <
            vox_colour_gap(concretes[nearest].colour, colour))
            nearest = i;
    return concretes[nearest].name;
}
