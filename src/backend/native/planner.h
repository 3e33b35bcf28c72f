/* Picks the fast method with the least work, and runs it. The planner looks at ranks, supports and
 * costs, and never at the clock or the machine. */
#pragma once

#include "backend/backend.h"

enum outcome planner_prepare(const void **prepared, struct arena *arena,
                             const struct component *component, const flipopt_options *options,
                             struct watch *watch);

search_fn planner_search;

/* Fails as refused, and says that the method does not apply. */
bool refuse_method(const char *name, const char *why, flipopt_error *error);
