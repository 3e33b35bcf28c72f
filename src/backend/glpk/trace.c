/* Records the tree for the lessons. GLPK shows no LP values for many nodes and never says why it
 * pruned one, so each node's LP is solved again, on a copy that leaves the search undisturbed. */
#include "backend/glpk/program.h"

void trace_node(struct program *program, glp_tree *tree)
{
    int current = glp_ios_curr_node(tree), above = glp_ios_up_node(tree, current);
    struct node_data *own = glp_ios_node_data(tree, current);
    const struct node_data *before =
        own->last_visit || !above ? own : glp_ios_node_data(tree, above);
    size_t columns = mip_columns(&program->mip);
    double *lower = program->traced, *upper = lower + columns, *values = upper + columns;
    struct tree_node node = {.id = program->visits,
                             .parent = before->last_visit ? before->last_visit - 1 : NONE,
                             .same_node = own->last_visit != 0,
                             .columns = (uint32_t)columns,
                             .lower = lower,
                             .upper = upper,
                             .values = values};

    glp_prob *copy = glp_create_prob();
    glp_copy_prob(copy, program->lp, GLP_OFF);
    int status = solve_lp(program->effort, copy, GLP_DUALP);
    node.feasible = status == GLP_OPT;
    node.objective = glp_get_obj_val(copy) * (double)program->unit;
    for (size_t j = 0; j < columns; j++) {
        lower[j] = glp_get_col_lb(copy, (int)j + 1);
        upper[j] = glp_get_col_ub(copy, (int)j + 1);
        values[j] = glp_get_col_prim(copy, (int)j + 1);
    }
    glp_delete_prob(copy);
    if (status != GLP_OPT && status != GLP_NOFEAS)
        return;
    own->last_visit = ++program->visits;
    watch_send(program->search->watch,
               (struct event){.head.kind = FLIPOPT_EVENT_NOTE, .node = &node});
}
