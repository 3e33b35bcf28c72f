/* A model as a solver-neutral integer program. Each equation becomes
 *
 *     (sum of its terms) - 2 slack = b,   0 <= slack <= (degree - b) / 2,
 *
 * with a binary column for each term, followed by an integer column for each slack. */
#pragma once

#include "presolve/component.h"

struct mip_column {
    int64_t upper, cost; /* the lower bound is 0 */
};

struct mip {
    uint32_t terms;
    struct mip_column *columns;
    struct sparse rows; /* the columns that each row mentions */
    const word *rhs;
};

/* Reads only the model's rows, costs and right-hand side. */
bool mip_encode(struct mip *mip, struct arena *arena, const struct model *model);

static inline uint32_t mip_columns(const struct mip *mip)
{
    return mip->rows.width;
}

static inline int mip_coefficient(const struct mip *mip, uint32_t column)
{
    return column < mip->terms ? 1 : -2;
}
