/* A code's right-hand sides, read as they come. Each is a row, or a column with a bit a line. */
#pragma once

#include "problem/system.h"
#include "puzzle/cells.h"
#include "puzzle/notation.h"

struct syndromes {
    struct source source;
    struct arena *arena;
    struct cells bits; /* of the last one read */
    bool is_past_title, has_any;

    /* The last line, or the lines up to where its brackets close. */
    text_buffer lines;
    struct notation notation;
    struct cursor cursor;
};

/* Returns NULL on failure. The caller closes its source. */
struct syndromes *syndromes_open(struct arena *arena, const flipopt_options *options,
                                 flipopt_error *error);

bool read_syndrome(struct syndromes *syndromes, const struct system *system, bool *found,
                   flipopt_error *error);
