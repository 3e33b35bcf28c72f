/* The table of back ends, and `auto`, which chooses among them. */
#pragma once

#include "backend/search.h"
#include "base/choice.h"

const struct choice *backend_choices(size_t index);

/* Settles what the options leave open, and fails if they contradict each other. An option of one
 * back end selects that back end. */
bool settle_options(flipopt_options *options, flipopt_error *error);

/* Fails if the chosen back end or method cannot take this system. */
bool backend_accepts(const struct system *system, const flipopt_options *options,
                     flipopt_error *error);

/* Runs the options' back end, and sets `*used` to the one that answered. */
bool backend_search(struct search *search, int *used, flipopt_error *error);
