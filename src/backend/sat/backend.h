/* The SAT back end: the equations as clauses in one incremental picosat instance, and the cost
 * bounded by assumptions. */
#pragma once

#include "backend/search.h"
#include "base/choice.h"

search_fn sat_search;

const struct choice *search_choices(size_t index);
const char *sat_library_version(void);
