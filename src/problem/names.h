/* What moves, cells and costs are called, for people and in exported models. */
#pragma once

#include "base/decimal.h"
#include "base/writer.h"
#include "problem/limits.h"
#include "problem/system.h"

/* Returned by value, so that it can stand in an argument list. */
struct name {
    char text[MOST_NAME_BYTES + 32];
};

/* "r2c3" on a board, "row 2" for a line, a button's name, or the number from 1. */
struct name move_name(const struct system *system, uint32_t move);

/* The same for a cell; "forced r2c3" for a pin. */
struct name equation_name(const struct system *system, uint32_t equation);

/* In small letters, which is how names are compared. */
struct name folded_name(const char *text, size_t length);

/* "r2_c3", "4_lever" or "4": distinct, short, and safe in every model format. */
struct name move_tag(const struct system *system, uint32_t move);
struct name equation_tag(const struct system *system, uint32_t equation);

/* "5x5" or "16 moves, 12 equations". */
struct name shape_name(const struct system *system);

/* What a witness speaks of, since it may rest on the pins. */
static inline const char *open_move_noun(const struct system *system)
{
    return system->pin_count ? "move that is neither forbidden nor forced" : "move";
}

static inline struct numeral cost_text(const struct system *system, int64_t cost)
{
    return decimal_format(cost, system->decimals);
}
