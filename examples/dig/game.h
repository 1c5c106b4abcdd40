/* Dig: throw charges to reach the gold in the cave, and mind that they throw you too. */
#ifndef DIG_GAME_H
#define DIG_GAME_H

#include <brisance/brisance.h>

enum { FRAME_RATE = 60, MOST_CHARGES = 4 /* the level's `spare` */ };
enum { PICTURE_WIDTH = 1024, PICTURE_HEIGHT = 576 };

#define PLAYER_RADIUS 0.05f /* m */
#define GOLD_X 2.88f
#define GOLD_Y 0.34f

/* All that a player does in a frame: what machines would send one another. */
typedef struct {
    int walk; /* -1, 0 or 1 */
    bool jumps, throws;
    float aim[2]; /* m */
} input;

/* All that the game keeps beside the world. A rollback copies it whole. */
typedef struct {
    uint32_t frame;
    float position[2], velocity[2];
    uint32_t is_grounded, has_won;
    float health; /* 0 to 1 */
    uint32_t charges[MOST_CHARGES];
    uint32_t cleared_at[MOST_CHARGES]; /* the frame in which each is removed; 0 for none */
    uint32_t blasts;
    float hardest_push; /* m/s */
} game;

/* game.c */
game game_start(void);
bool game_advance(game *state, brs_world *world, input given, brs_error *error);
input game_scripted_input(const game *state);

/* rollback.c */
enum { ROLLBACK_FRAMES = 8 };

/* A frame as it was first played. */
typedef struct {
    brs_checkpoint *world; /* before it */
    game before;
    input given;
    uint64_t checksum; /* after it */
} played_frame;

typedef struct {
    played_frame frames[ROLLBACK_FRAMES];
    uint32_t replayed;
} history;

bool history_create(history *past, brs_world *world, brs_error *error);
void history_destroy(history *past);

/* Plays a frame, goes back eight, and plays those again. Another result is a failure. */
bool history_advance(history *past, game *state, brs_world *world, input given, brs_error *error);

/* draw.c. A pixel is 0xRRGGBB, and rows go from the top. */
bool draw(const game *state, brs_world *world, uint32_t *pixels, brs_error *error);
void place_of_pixel(brs_world *world, int x, int y, float place[2]);

/* window.c. It plays until the window is closed. `past` may be NULL. */
bool play_in_window(game *state, brs_world *world, history *past, brs_error *error);

#endif
