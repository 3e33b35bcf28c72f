/* Solves a case again with some more of its moves forced or forbidden. */
#pragma once

#include "solve/optimize.h"

/* Runs the stages under the job's options and watch. `*result` is the caller's to free, even after
 * a failure. */
bool solve_pinned(const struct job *job, const struct pin *pins, uint32_t count, stages_fn *stages,
                  flipopt_result **result, flipopt_error *error);
