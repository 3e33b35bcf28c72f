#include "solve/backends.h"

extern const struct backend auto_backend, native_backend, glpk_backend, sat_backend;

static const struct backend *const backends[] = {
    [BACKEND_AUTO] = &auto_backend,
    &native_backend,
    &glpk_backend,
    &sat_backend,
};

size_t backend_count(void)
{
    return COUNT_OF(backends);
}

const struct backend *backend_at(size_t index)
{
    return index < COUNT_OF(backends) ? backends[index] : NULL;
}

const struct choice *backend_choices(size_t index)
{
    return index < COUNT_OF(backends) ? &backends[index]->choice : NULL;
}

size_t backend_row(const struct backend *backend)
{
    size_t row = 0;
    while (row + 1 < COUNT_OF(backends) && backends[row] != backend)
        row++;
    ASSERT(backends[row] == backend);
    return row;
}
