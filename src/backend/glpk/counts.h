/* A case with other than two states, as a MIP with a slack for each equation. */
#pragma once

#include "backend/search.h"

/* Any GLPK call may leave by longjmp, so all memory belongs to the arena. */
enum outcome search_counts(struct search *search, struct arena *arena, flipopt_error *error);
