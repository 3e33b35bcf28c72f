/* Linked into a copy of the program, around the back ends and presolve, to plant the fault that the
 * variable FAULT names. */
#include "backend/search.h"
#include "presolve/eliminate.h"
#include "problem/system.h"

#include <stdlib.h>

typedef bool kernel_fn(const struct elimination *, struct arena *, struct matrix *, struct watch *,
                       flipopt_error *);

/* The linker gives these names to the real functions and to their stand-ins. */
#define WRAP(type, name)                                                                           \
    type real_##name __asm__("__real_" #name);                                                     \
    type faulty_##name __asm__("__wrap_" #name)

WRAP(search_fn, glpk_search);
WRAP(search_fn, sat_search);
WRAP(kernel_fn, elimination_kernel);

static bool is_planted(const char *fault)
{
    const char *planted = getenv("FAULT");
    return planted && strcmp(planted, fault) == 0;
}

static bool spoil(struct search *search)
{
    const struct model *model = search->model;
    uint32_t terms = model->component->terms;
    if (is_planted("longer")) {
        bits_copy(search->best, model->start, terms);
        search->cost = search->bound = cost_of(model->costs, search->best, terms);
    }
    if (is_planted("illegal"))
        bits_flip(search->best, 0);
    search->infeasible = is_planted("unsolvable");
    return true;
}

bool faulty_glpk_search(struct search *search, flipopt_error *error)
{
    return real_glpk_search(search, error) && spoil(search);
}

bool faulty_sat_search(struct search *search, flipopt_error *error)
{
    return real_sat_search(search, error) && spoil(search);
}

bool faulty_elimination_kernel(const struct elimination *elimination, struct arena *arena,
                               struct matrix *signatures, struct watch *watch, flipopt_error *error)
{
    bool ok = real_elimination_kernel(elimination, arena, signatures, watch, error);
    if (ok && is_planted("dropped-pattern") && signatures->columns) {
        signatures->columns--;
        for (uint32_t move = 0; move < signatures->rows; move++)
            bits_set(matrix_row(signatures, move), signatures->columns, false);
    }
    return ok;
}
