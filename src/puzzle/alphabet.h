/* The symbols that stand for cells. */
#pragma once

#include "text/cursor.h"

enum cell { NOT_A_CELL, CELL_OFF, CELL_ON, CELL_HOLE, CELL_IGNORED };

enum { MOST_SYMBOL_BYTES = 24 };

/* It asks for an emoji's coloured form, and only some keyboards add it. */
#define EMOJI_SELECTOR u8"\uFE0F"

struct alphabet {
    uint8_t cells[256];                     /* the symbols of one byte */
    char symbols[2][MOST_SYMBOL_BYTES + 1]; /* for off and on, as answers and messages show them */
    bool is_named;                          /* by --cells, so a symbol may have several bytes */
};

/* Letters are taken in either case. `extras` may hold _ for a hole and ? for an ignored cell. */
struct alphabet make_alphabet(const char *off, const char *on, const char *extras);

/* 0 and 1, also written as . and as # or *. */
struct alphabet digit_alphabet(const char *extras);

/* Adds the symbols of the option --cells, which may be NULL. They take the place of those that the
 * alphabet has for off and on, unless it `keeps_digits` and they do not clash. */
bool name_symbols(struct alphabet *alphabet, const char *option, bool keeps_digits,
                  flipopt_error *error);

/* Steps over the symbol at `*at`; if there is none, it stays there. */
enum cell take_cell(const struct alphabet *alphabet, const char **at);

/* How many cells the word is made of; 0 if it holds anything else. */
size_t cells_in_word(const struct alphabet *alphabet, struct token token);

bool symbols_hold(const struct alphabet *alphabet, const char *characters);
