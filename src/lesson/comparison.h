/* Every method on the same case. */
#pragma once

#include "base/writer.h"
#include "lesson/formats.h"
#include "problem/options.h"
#include "problem/problem.h"
#include "problem/result.h"

enum { CONTENDERS = 22 };

struct contender {
    const char *method; /* the value of --method, --formulation or --search */
    int backend;
    bool textbook;
};

struct entry {
    const struct contender *contender;
    char label[40];
    flipopt_result *result; /* NULL if it did not run */
    char why_not[200];
    bool left_behind; /* by a sweep */
};

struct comparison {
    flipopt_problem *problem; /* owned */
    struct entry entries[CONTENDERS];
    double fastest; /* of those with a proof; 0 if there is none */
};

/* Comparisons of several cases, or of one kind of board at rising sizes. */
struct comparisons {
    struct arena arena;
    LIST(struct comparison) list;
    bool is_sweep;
};

/* How lessons run their solvers. */
struct trial_settings {
    const flipopt_options *options;     /* for the threads and the kernel */
    double time_limit;                  /* of each run */
    void (*announce)(flipopt_solver *); /* gets each solver while it runs, and then NULL */
    bool (*was_interrupted)(void);
};

/* Runs one contender. `on_event` may be NULL, and otherwise gets the trace. */
flipopt_result *run_contender(const struct contender *contender, const flipopt_problem *problem,
                              const struct trial_settings *settings, flipopt_event_fn *on_event,
                              void *user, flipopt_error *error);

/* Whether the first has a solution that the second rules out. Either may be NULL. */
bool contradicts(const flipopt_result *a, const flipopt_result *b);

/* Takes over the problem. Fails as an internal error if two methods disagree. */
bool compare_on(struct comparisons *comparisons, flipopt_problem *problem,
                const struct trial_settings *settings, flipopt_error *error);

/* Compares on random solvable boards of the kind, whose rule the settings' options may give. An
 * interrupted size is left out. */
bool compare_sizes(struct comparisons *comparisons, const struct kind *kind, uint32_t least,
                   uint32_t most, uint64_t seed, const struct trial_settings *settings,
                   flipopt_error *error);

void comparisons_free(struct comparisons *comparisons);

/* In any format but HTML. */
void put_comparisons(struct writer *out, const struct comparisons *comparisons,
                     enum lesson_format format);

/* One JSON object for the entry. */
void put_entry_json(struct writer *out, const struct comparison *comparison,
                    const struct entry *entry);
