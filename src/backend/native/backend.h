/* The native back end: a planner over fast exact methods, and the four classic ones. */
#pragma once

#include "backend/search.h"
#include "base/choice.h"

search_fn native_search;

/* The work that all cases of a component share: sets `*sweep` for the search, perhaps to NULL. */
bool native_prepare(const struct sweep **sweep, struct arena *arena,
                    const struct component *component, const flipopt_options *options);

/* Visits, on the caller's thread, every solution start + K y that costs at most the ceiling. The
 * nullity is at most MOST_CENSUS_NULLITY. `visit` returns false if it ran out of memory. */
typedef bool visit_fn(void *context, word y, int64_t cost);
bool native_enumerate(struct search *search, int64_t ceiling, visit_fn *visit, void *context,
                      flipopt_error *error);

const struct choice *method_choices(size_t index);

/* A classic method takes the textbook model, and shares nothing with presolve. */
bool method_is_classic(int method);

/* Fails if a classic method cannot do this board, and says why. */
bool native_accepts(const struct system *system, int method, flipopt_error *error);
