/* A problem as one model, ready to be written, and the way back from its variables to moves. */
#pragma once

#include "presolve/instance.h"
#include "problem/names.h"
#include "problem/options.h"

struct exported {
    struct arena arena;
    const flipopt_problem *problem;
    bool presolved;
    bool refuted; /* presolve found no solution, so the model is 0 = 1 */
    struct model model;
    int64_t offset; /* the problem's cost is this plus the model's */

    struct component component;
    struct elimination elimination;
    struct reduction reduction;
    struct instance instance;
};

/* The textbook model unless the options say otherwise. Free the arena even if this fails. */
bool exported_init(struct exported *exported, const flipopt_problem *problem,
                   const flipopt_options *options, flipopt_error *error);

/* For a model that is not refuted. */
void exported_lift(const struct exported *exported, const word *terms, word *solution);

/* "press_r2_c3", "cell_r2_c3" and "slack_r2_c3". */
struct name term_name(const struct exported *exported, uint32_t term);
struct name row_name(const struct exported *exported, uint32_t row);
struct name slack_name(const struct exported *exported, uint32_t row);

/* The comment that opens every file, each line behind `mark`. */
void put_header(struct writer *out, const struct exported *exported, const char *mark);

/* For the formats that number their variables and take only whole costs. */
void put_variable_map(struct writer *out, const struct exported *exported, const char *mark,
                      const char *prefix);
