/* A first try for a long code with few errors.
 *
 * A pivot takes time in the size of the whole LP, though most equations hold while every term has
 * its cheaper value. So this LP starts empty. It gets only the parity cuts that its solutions
 * violate, and a column only for the terms in those. */
#pragma once

#include "backend/search.h"

/* Refuses if the model is small, if many equations fail, or if the cuts lead to no proof. Any
 * bound that it found stands. */
enum outcome search_near_the_cheapest(struct search *search, struct arena *arena);
