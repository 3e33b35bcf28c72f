/* The back end's shortcut, which spares an easy case all work that grows with the system. */
#pragma once

#include "solve/optimize.h"

/* Leaves in the result whatever answer and bound it found. Refused means that the usual way is to
 * be taken, and stopped that it is not. */
enum outcome try_shortcut(const struct job *job, flipopt_result *result, flipopt_error *error);
