/* For a model of which few terms can matter, such as an error model's.
 *
 * GLPK solves the small programs of the moats, whose terms are priced in as they are needed. If
 * those leave a gap, only a term with less slack than the gap can be in a better solution, and GLPK
 * searches the MIP of those terms alone. */
#pragma once

#include "backend/glpk/program.h"

/* The program has only its search and its arena. */
enum outcome search_priced(struct program *program, flipopt_error *error);
