/* Picks a row of a table by name, and answers a typing mistake with the nearest name. */
#pragma once

#include "base/error.h"

/* Every table of named things begins its rows with this. */
struct choice {
    const char *name, *summary;
};

/* Row `index` of such a table, or NULL past the end. */
typedef const struct choice *choices_fn(size_t index);

/* The index of the name, or -1. */
int choice_find(choices_fn *choices, const char *name);

/* The name that was probably meant, or NULL. */
const char *choice_nearest(choices_fn *choices, const char *name);

/* `what` names the thing in the error: "unknown back end 'glkp'; did you mean 'glpk'?" */
bool choose(choices_fn *choices, const char *what, const char *name, int *index,
            flipopt_error *error);
