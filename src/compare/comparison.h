/* Every method on the same case. */
#pragma once

#include "base/writer.h"
#include "compare/contender.h"
#include "problem/problem.h"

struct entry {
    struct contender contender;
    flipopt_result *result; /* NULL if it did not run */
    char why_not[200];
    bool left_behind; /* by a sweep */
};

struct comparison {
    flipopt_problem *problem; /* owned */
    struct entry *entries;
    size_t count;
    double fastest; /* of those with a proof; 0 if there is none */
};

/* Comparisons of several cases, or of one kind of board at rising sizes. */
struct comparisons {
    struct arena arena;
    LIST(struct comparison) list;
    bool is_sweep;
};

/* Takes over the problem. Fails as an internal error if two methods disagree. */
bool compare_on(struct comparisons *comparisons, flipopt_problem *problem,
                const struct trial_settings *settings, flipopt_error *error);

/* Compares on random solvable boards of the kind, whose rule the settings' options may give. An
 * interrupted size is left out. */
bool compare_sizes(struct comparisons *comparisons, const struct kind *kind, uint32_t least,
                   uint32_t most, uint64_t seed, const struct trial_settings *settings,
                   flipopt_error *error);

void comparisons_free(struct comparisons *comparisons);

void put_comparisons_text(struct writer *out, const struct comparisons *comparisons);
void put_comparisons_markdown(struct writer *out, const struct comparisons *comparisons);
void put_comparisons_csv(struct writer *out, const struct comparisons *comparisons);
void put_comparisons_json(struct writer *out, const struct comparisons *comparisons);

/* One JSON object for the entry. */
void put_entry_json(struct writer *out, const struct comparison *comparison,
                    const struct entry *entry);
