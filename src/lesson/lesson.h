/* A lesson on one case: its analysis, and recordings of real runs on the textbook model. */
#pragma once

#include "analysis/analysis.h"
#include "compare/comparison.h"
#include "problem/watch.h"

/* Larger problems get no steps of elimination, and no runs of the textbook model. */
enum { MOST_STEPPED_MOVES = 144, MOST_TRACED_MOVES = 1024 };

/* Row `row`, which began as `equation`, is swapped into place, and clears the move from `cleared`
 * other rows. */
struct pivot_step {
    uint32_t move, row, equation, cleared;
};

/* Why the tree ends at a visit, as far as the recomputed LP shows. */
enum fate {
    FATE_BRANCHED,
    FATE_TIGHTENED, /* GLPK narrowed some bounds, and stayed in the node */
    FATE_INFEASIBLE,
    FATE_INTEGRAL,
    FATE_BOUND,
    FATE_UNREPORTED, /* GLPK left it for a reason that it does not tell */
    FATE_OPEN,       /* the run or the recording ended first */
    FATES
};

struct visit {
    struct tree_node node;
    enum fate fate;
    bool has_incumbent;
    int64_t incumbent; /* when the visit began */
};

struct moment {
    double seconds;
    bool has_incumbent;
    int64_t incumbent, bound;
};

struct recording {
    struct arena arena;
    flipopt_result *result; /* NULL if there was no run */
    LIST(struct visit) visits;
    LIST(struct sat_call) calls;
    LIST(struct moment) moments;
    bool cut_short; /* there were more visits or calls than were kept */
};

struct lesson {
    const flipopt_problem *problem;
    struct analysis analysis;
    flipopt_result *best; /* by the fastest means */

    struct matrix reduced; /* [A | b] after the steps; no words if there are none */
    LIST(struct pivot_step) steps;

    struct recording mip, sat;
};

/* Free the lesson even if this fails. */
bool lesson_init(struct lesson *lesson, const flipopt_problem *problem,
                 const struct trial_settings *settings, flipopt_error *error);
void lesson_free(struct lesson *lesson);

const char *fate_name(enum fate fate);

/* Of an LP's value. */
bool is_whole(double value);

void put_explanation(struct writer *out, const struct lesson *lesson);

/* The lesson may be NULL. `growth` is empty if the tables are a sweep themselves. */
void put_page(struct writer *out, const struct lesson *lesson, const struct comparisons *tables,
              const struct comparisons *growth);
