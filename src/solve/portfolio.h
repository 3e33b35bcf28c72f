/* --backend=auto. */
#pragma once

#include "backend/search.h"

/* Sets `*used` to the back end that answered. */
bool portfolio_search(struct search *search, int *used, flipopt_error *error);
