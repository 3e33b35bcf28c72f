/* The pipeline for one case:
 *
 *     presolve -> back end -> replay -> cross-check -> tie-break -> census */
#pragma once

#include "solve/optimize.h"

/* NULL on failure. The watch has been started. */
flipopt_result *run_pipeline(const struct job *job, flipopt_error *error);

/* The same without --nearest and --hint, for a result that knows nothing yet. */
bool run_stages(const struct job *job, flipopt_result *result, flipopt_error *error);
