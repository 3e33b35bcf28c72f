/* The GLPK back end: branch and bound on the MIP with parity slacks. */
#pragma once

#include "backend/search.h"
#include "base/choice.h"

search_fn glpk_search;

/* GLPK computes in floating point, and so refuses costs that are too large to stay exact. */
bool glpk_accepts(const struct system *system, flipopt_error *error);

bool glpk_takes_costs(const int64_t *costs, uint32_t count);

const struct choice *formulation_choices(size_t index);
const char *glpk_library_version(void);
