/* Builds the system of a board from its size, rule and target. */
#pragma once

#include "base/choice.h"
#include "problem/options.h"
#include "problem/system.h"

/* What a press toggles: a drawing with odd sides, centred on the press. */
struct stencil {
    const char *name;
    uint32_t height, width; /* 0 for the whole row and column */
    const char *cells;      /* '1' where it toggles */
};

enum target { TARGET_OFF, TARGET_ON, TARGET_EITHER, TARGET_DRAWN };

struct board_plan {
    struct stencil stencil;
    bool wrap;
    const char *symbols[2];
    enum target target;
    uint32_t target_height, target_width; /* of a drawn one */
    const uint8_t *target_cells;
};

const struct choice *rule_choices(size_t index);
const struct choice *target_choices(size_t index);

/* Takes the options' rule and target. Each is a name, a file, or rows typed with slashes. */
bool plan_board(struct board_plan *plan, struct arena *arena, const flipopt_options *options,
                flipopt_error *error);

/* `holes` may be NULL. The errors have no place. */
struct system *build_board(const struct board_plan *plan, uint32_t height, uint32_t width,
                           const word *holes, flipopt_error *error);

/* Lays out a system with wiring of its own, whose `moves` is set, as a board of this width. If
 * memory runs out, its arena has failed. */
void draw_as_board(struct system *system, uint32_t width);
