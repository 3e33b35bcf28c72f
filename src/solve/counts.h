/* The pipeline for a case with other than two states:
 *
 *     elimination -> back end -> replay -> cross-check -> count */
#pragma once

#include "solve/optimize.h"

/* Being stopped is an error only before there is an answer, or while the optima are counted. */
bool solve_counts(const struct job *job, flipopt_result *result, flipopt_error *error);
