#include "export/market.h"

void put_matrix_market(struct writer *out, const struct sparse *rows, const char *comment)
{
    put(out, "%s matrix coordinate pattern general\n", MARKET_BANNER);
    if (comment)
        put(out, "%% %s\n", comment);
    put(out, "%u %u %u\n", rows->lines, rows->width, sparse_ones(rows));
    for (uint32_t row = 0; row < rows->lines; row++)
        FOR_ENTRIES (column, rows, row)
            put(out, "%u %u\n", row + 1, column + 1);
}
