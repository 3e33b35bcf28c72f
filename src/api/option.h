/* Options by name: the library's rows, and how a row's value is parsed. */
#pragma once

#include "problem/option.h"

/* Parses the value into `values`, with its text in the arena. */
bool option_store(const struct option *option, void *values, struct arena *arena, const char *text,
                  flipopt_error *error);

/* The rows for flipopt_options: those for reading, for solving, of each back end, and the rest.
 * NULL past the end. */
const struct option *library_option(size_t index);
