/* The native back end: a planner over fast exact methods, and the classic ones. It also
 * cross-checks the others, and counts solutions. */
#pragma once

#include "backend/backend.h"

extern const struct backend native_backend;

/* The most that the method low-weight takes. */
enum { MOST_LISTED_NULLITY = 4096 };

/* Visits, on the caller's thread, every solution start + K y that costs at most the ceiling. The
 * nullity is at most MOST_CENSUS_NULLITY. `visit` returns false if it ran out of memory. */
typedef bool visit_fn(void *context, word y, int64_t cost);
enum outcome native_enumerate(struct search *search, int64_t ceiling, visit_fn *visit,
                              void *context);

/* The same for a case with more than two states, where `y` only numbers the solution. */
enum outcome native_enumerate_counts(struct search *search, int64_t ceiling, visit_fn *visit,
                                     void *context);

/* What a case with other than two states would take, in the planner's units; or HUGE_VAL. */
double native_count_work(const struct count_case *counted);

/* Improves the answer and the bound of any back end's search, if its watch has stopped it. It may
 * take this share of the case's overtime. */
bool native_salvage(struct search *search, double share);
