/* From the options as they were given to those that a solver works by. */
#pragma once

#include "base/error.h"

/* Settles what the options leave open, and fails if they contradict each other. An option of one
 * back end selects that back end. */
bool settle_options(flipopt_options *options, flipopt_error *error);
