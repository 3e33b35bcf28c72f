#include "encode/mip.h"

bool mip_encode(struct mip *mip, struct arena *arena, const struct model *model)
{
    const struct sparse *equations = &model->component->rows;
    uint32_t terms = model->component->terms, columns = terms + equations->lines;
    *mip = (struct mip){
        .terms = terms, .columns = NEW(arena, struct mip_column, columns), .rhs = model->rhs};
    if (!mip->columns)
        return false;
    for (uint32_t term = 0; term < terms; term++)
        mip->columns[term] = (struct mip_column){1, model->costs[term]};

    struct sparse_builder rows = {.arena = arena};
    for (uint32_t row = 0; row < equations->lines; row++) {
        FOR_ENTRIES (term, equations, row)
            builder_add(&rows, term);
        builder_add(&rows, terms + row);
        builder_end_line(&rows);
        int64_t degree = sparse_length(equations, row);
        mip->columns[terms + row].upper = (degree - bits_get(model->rhs, row)) / 2;
    }
    return builder_finish(&rows, columns, &mip->rows);
}
