/* Transforms of less than the whole, for a coset that is too large for one. */
#pragma once

#include "backend/native/shared/coset.h"

/* Offers the best of some solutions, and raises the bound by tables of some terms. */
bool transform_in_part(struct coset *coset, double work);
