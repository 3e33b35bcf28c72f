/* Reads rows of cells. A row is one word of several cells, or single cells to the end of the line.
 */
#pragma once

#include "gf2/bits.h"
#include "text/cursor.h"

enum cell { NOT_A_CELL, CELL_OFF, CELL_ON, CELL_HOLE, CELL_IGNORED };

struct alphabet {
    uint8_t cells[256];
    char expected[16]; /* for messages */
};

/* Letters are taken in either case. `extras` may hold _ for a hole and ? for an ignored cell. */
struct alphabet make_alphabet(const char *off, const char *on, const char *extras);

/* 0 and 1, also written as . and as # or *. */
struct alphabet digit_alphabet(const char *extras);

struct cells {
    struct arena *arena;
    struct alphabet alphabet;
    uint32_t height, width;
    const char *start; /* in the text */
    LIST(uint8_t) list;
};

/* Forgets the rows. A `width` of 0 lets the first row set it. */
void cells_reset(struct cells *cells, uint32_t width);

/* Appends so many rows, whatever blank lines stand between them. `in_line` says that the case's
 * header is on the line of its first row, so that single cells may run on from row to row. */
bool read_rows(struct cursor *cursor, struct cells *cells, uint32_t count, bool in_line);

/* Reads rows up to a blank line, or one line that holds them all. With `double_spaced`, blank lines
 * may stand between all the rows. */
bool read_block(struct cursor *cursor, struct cells *cells, bool double_spaced);

/* Appends the rest of the line, however its words are cut, with no check of the width. */
bool read_cells_in_line(struct cursor *cursor, struct cells *cells);

/* Reads a file that holds one block. */
bool read_block_file(struct cursor *cursor, struct cells *cells, const char *path,
                     const flipopt_options *options, flipopt_error *error);

/* Flips bit i for each cell i of this kind, from the cell `first` on. */
void flip_cells(const struct cells *cells, size_t first, uint32_t count, enum cell kind,
                word *bits);

/* The cells in the next row, without judging them. */
size_t peek_row_width(struct cursor cursor);

/* Whether most of what lies just ahead is cells. Numbers that cannot be cells do not count. */
bool mostly_cells(struct cursor cursor, const struct alphabet *alphabet);
