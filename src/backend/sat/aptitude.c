/* Where picosat is the solver to ask. Cores beat cuts where they stay local and are paid off whole:
 * on a lattice, which is deeper than any expander, and with even costs. */
#include "backend/sat/aptitude.h"

#include <inttypes.h>

enum { TERMS_A_DEARER_ONE = 8 };

/* The steps from the first equation to the furthest, where a step is a shared term. */
static uint32_t depth_of(const struct component *component, struct arena *arena)
{
    uint32_t *queue = NEW(arena, uint32_t, component->rows.lines), queued = 1, depth = 0;
    word *reached = bits_new(arena, component->rows.lines),
         *crossed = bits_new(arena, component->terms);
    if (arena->failed || !component->rows.lines)
        return 0;
    bits_flip(reached, 0);
    for (uint32_t next = 0, level_end = 1; next < queued; next++) {
        if (next == level_end) {
            level_end = queued;
            depth++;
        }
        FOR_ENTRIES (term, &component->rows, queue[next]) {
            if (bits_get(crossed, term))
                continue;
            bits_flip(crossed, term);
            FOR_ENTRIES (equation, &component->columns, term) {
                if (!bits_get(reached, equation))
                    queue[queued++] = equation;
                bits_set(reached, equation, true);
            }
        }
    }
    return depth;
}

/* Merging leaves a few terms dearer than the rest, even where all moves cost the same. */
static bool has_even_costs(const struct model *model)
{
    uint32_t terms = model->component->terms, dearer = 0;
    int64_t unit = common_divisor(model->costs, terms);
    for (uint32_t term = 0; term < terms; term++)
        dearer += imaxabs(model->costs[term]) > unit;
    return dearer <= terms / TERMS_A_DEARER_ONE;
}

enum aptitude sat_aptitude(const struct model *model, struct arena *scratch)
{
    const struct component *component = model->component;
    return has_even_costs(model) && depth_of(component, scratch) > bit_length(component->rows.lines)
               ? WELL_SUITED
               : ABLE;
}
