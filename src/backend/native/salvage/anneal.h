/* Simulated annealing over short quiet patterns. */
#pragma once

#include "backend/native/shared/coset.h"

/* Cools from the incumbent until the deadline of the coset's watch, and offers what comes of it. */
bool anneal(struct coset *coset, const struct sparse *circuits);
