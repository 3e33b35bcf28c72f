#include "backend/glpk/lean.h"

#include "backend/glpk/separate.h"
#include "backend/glpk/simplex.h"
#include "problem/system.h"

#include <stdlib.h>

enum { FEWEST_TERMS = 4096, EQUATIONS_A_FAILING_ONE = 4, MOST_ROUNDS = 100 };
#define PIVOT_WORK_AN_ENTRY 10.0

struct lean {
    struct search *search;
    glp_prob *lp;
    struct separator separator;
    int *column_of; /* by term; 0 while it has none */
    int *indices;
    double *values, *point;
    word *rounded;
};

/* The objective's constant holds the negative costs of the terms without a column. */
static int column_for(struct lean *lean, uint32_t term)
{
    if (!lean->column_of[term]) {
        double cost = (double)lean->search->model->costs[term];
        int column = lean->column_of[term] = glp_add_cols(lean->lp, 1);
        glp_set_col_bnds(lean->lp, column, GLP_DB, 0, 1);
        glp_set_col_stat(lean->lp, column, cost < 0 ? GLP_NU : GLP_NL);
        glp_set_obj_coef(lean->lp, column, cost);
        glp_set_obj_coef(lean->lp, 0, glp_get_obj_coef(lean->lp, 0) - MIN(cost, 0));
    }
    return lean->column_of[term];
}

static void add_cuts(struct lean *lean)
{
    const struct separator *separator = &lean->separator;
    for (size_t c = 0; c < separator->cuts.count; c++) {
        const struct cut *cut = &separator->cuts.items[c];
        ASSERT(cut_holds(separator, cut, lean->search->model->start));
        for (uint32_t i = 0; i < cut->length; i++) {
            int literal = separator->literals.items[cut->first + i];
            lean->indices[i + 1] = column_for(lean, (uint32_t)abs(literal) - 1);
            lean->values[i + 1] = literal > 0 ? 1 : -1;
        }
        int row = glp_add_rows(lean->lp, 1);
        glp_set_row_bnds(lean->lp, row, GLP_UP, 0, cut->upper);
        glp_set_mat_row(lean->lp, row, (int)cut->length, lean->indices, lean->values);
    }
    lean->search->work.counts[WORK_CUTS] += separator->cuts.count;
}

/* Offers the LP's solution if it rounds to one, and finds the cuts that it violates. */
static void look_at_point(struct lean *lean)
{
    const struct model *model = lean->search->model;
    for (uint32_t term = 0; term < model->component->terms; term++) {
        int column = lean->column_of[term];
        lean->point[term] = column ? glp_get_col_prim(lean->lp, column) : model->costs[term] < 0;
        bits_set(lean->rounded, term, lean->point[term] > 0.5);
    }
    if (model_is_solved_by(model, lean->rounded))
        search_offer(lean->search, lean->rounded);
    separator_begin(&lean->separator, lean->point);
}

static enum outcome cut_in_rounds(struct lean *lean, struct arena *arena, int64_t total)
{
    struct search *search = lean->search;
    for (int round = 0; round < MOST_ROUNDS && lean->separator.cuts.count; round++) {
        add_cuts(lean);
        struct effort effort = {search, PIVOT_WORK_AN_ENTRY * glp_get_num_nz(lean->lp)};
        int status = solve_lp(effort, lean->lp, GLP_DUALP);
        int64_t bound;
        if (status == GLP_OPT) {
            look_at_point(lean);
            if (certify_bound(lean->lp, 1, glp_get_num_cols(lean->lp), total, arena, &bound))
                search_raise_bound(search, bound);
        }
        if (search_is_proved(search) || must_stop(effort, lean->lp))
            return search_outcome(search);
        if (status != GLP_OPT)
            break;
    }
    return REFUSED;
}

enum outcome search_near_the_cheapest(struct search *search, struct arena *arena)
{
    const struct model *model = search->model;
    uint32_t terms = model->component->terms;
    if (terms < FEWEST_TERMS)
        return REFUSED;
    struct lean lean = {.search = search,
                        .separator = {.model = model, .arena = arena},
                        .column_of = NEW(arena, int, terms),
                        .indices = NEW(arena, int, terms + 1),
                        .values = NEW(arena, double, terms + 1),
                        .point = NEW(arena, double, terms),
                        .rounded = bits_new(arena, terms)};
    if (arena->failed)
        return OUT_OF_MEMORY;
    look_at_point(&lean);
    if (search_is_proved(search))
        return FINISHED;
    if (lean.separator.cuts.count * EQUATIONS_A_FAILING_ONE > model->component->rows.lines)
        return REFUSED;
    lean.lp = glp_create_prob();
    glp_set_obj_coef(lean.lp, 0, (double)cost_floor(model->costs, terms));
    enum outcome outcome = cut_in_rounds(&lean, arena, cost_total(model->costs, terms));
    search->work.variables += (uint64_t)glp_get_num_cols(lean.lp);
    search->work.counts[WORK_PIVOTS] += (uint64_t)glp_get_it_cnt(lean.lp);
    glp_delete_prob(lean.lp);
    explain_proof(search, true);
    return arena->failed ? OUT_OF_MEMORY : outcome;
}
