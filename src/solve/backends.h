/* The table of back ends. */
#pragma once

#include "backend/backend.h"

/* NULL past the end. Row BACKEND_AUTO chooses among the others. */
const struct backend *backend_at(size_t index);
const struct choice *backend_choices(size_t index);
size_t backend_count(void);
size_t backend_row(const struct backend *backend);

static inline const struct backend *backend_of(const flipopt_options *options)
{
    return backend_at((size_t)options->backend);
}
