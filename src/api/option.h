/* One row of a table of options. The parser, the help, the man page and the completions all walk
 * these tables. */
#pragma once

#include "base/arena.h"
#include "base/choice.h"

enum option_type {
    OPTION_FLAG,    /* bool */
    OPTION_TEXT,    /* const char *; `choices` are only suggestions */
    OPTION_FILE,    /* the same, and may name an input file */
    OPTION_LIST,    /* the same, and given again it grows by a comma and the new text */
    OPTION_CHOICE,  /* int */
    OPTION_SET,     /* unsigned, a bit for each choice; written with commas */
    OPTION_NUMBER,  /* uint64_t, from `least` to `most` */
    OPTION_SECONDS, /* double, positive */
};

struct option {
    struct choice choice;
    const char *value; /* what the help calls it; NULL for a flag */
    enum option_type type;
    size_t offset; /* in the struct that the table describes */
    choices_fn *choices;
    uint64_t least, most;
};

/* Rows for a table whose file defines VALUES as the struct that it describes. */
#define OPTION(name, value, summary, type, field, choices, least, most)                            \
    {                                                                                              \
        {name, summary}, value, type, offsetof(VALUES, field), choices, least, most                \
    }
#define FLAG(name, summary, field) OPTION(name, NULL, summary, OPTION_FLAG, field, NULL, 0, 0)
#define PLAIN(name, value, summary, type, field)                                                   \
    OPTION(name, value, summary, type, field, NULL, 0, 0)
#define NAMED(name, value, summary, type, field, choices)                                          \
    OPTION(name, value, summary, type, field, choices, 0, 0)
#define NUMBER(name, summary, field, least, most)                                                  \
    OPTION(name, "N", summary, OPTION_NUMBER, field, NULL, least, most)

/* Parses the value into `values`, with its text in the arena. */
bool option_store(const struct option *option, void *values, struct arena *arena, const char *text,
                  flipopt_error *error);

/* The table for flipopt_options; NULL past its end. */
const struct option *library_option(size_t index);
