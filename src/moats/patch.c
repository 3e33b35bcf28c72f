/* Widens the smallest moat that no chosen term crosses, until a term has no slack left, and chooses
 * that term. Elimination keeps the sums of equations that the chosen terms leave alone, and once
 * none of them fails, the chosen terms hold an answer. In a graph this is Dijkstra's method, and
 * the widths prove the answer. */
#include "moats/patch.h"

enum { MOST_PATCHED_EQUATIONS = 4096 };
#define MOST_PATCHING_WORK 1e9
#define MOST_WORK_AFTER_A_STOP 3e7

struct patch_row {
    uint32_t equation; /* that it began as */
    uint32_t pivot;    /* the term that it was solved for, or NONE */
    uint32_t size;
    bool fails;
};

struct patch {
    struct covering *lp;
    struct arena arena;
    struct matrix sums; /* which equations each row adds up */
    struct patch_row *rows;
    uint32_t count, *members;
    number_list loaded;
    int64_t widths;
};

/* An equation's mark is its row plus 1. False if there is no room. */
static bool list_row(struct patch *patch, uint32_t equation, bool fails)
{
    if (patch->lp->marks[equation])
        return true;
    if (patch->count == patch->sums.rows)
        return false;
    bits_flip(matrix_row(&patch->sums, patch->count), patch->count);
    patch->rows[patch->count] = (struct patch_row){equation, NONE, 1, fails};
    patch->lp->marks[equation] = ++patch->count;
    return true;
}

static uint32_t smallest_open_moat(const struct patch *patch)
{
    uint32_t smallest = NONE;
    for (uint32_t row = 0; row < patch->count; row++)
        if (patch->rows[row].fails && patch->rows[row].pivot == NONE &&
            (smallest == NONE || patch->rows[row].size < patch->rows[smallest].size))
            smallest = row;
    return smallest;
}

static uint32_t widen(struct patch *patch, uint32_t row)
{
    struct covering *lp = patch->lp;
    uint32_t size = 0;
    bool is_moat = false; /* it may hold failing equations that have an answer already */
    FOR_ONES (member, matrix_row(&patch->sums, row), patch->count) {
        patch->members[size++] = patch->rows[member].equation;
        is_moat ^= bits_get(lp->ledger->failing, patch->rows[member].equation);
    }
    uint32_t term = cheapest_across(lp, patch->members, size);
    int64_t width = term == NONE ? 0 : lp->ledger->slack[term] - lp->loads[term];
    if (!RESERVE(&patch->arena, patch->loaded, lp->touched.count))
        return NONE;
    patch->widths += is_moat ? width : 0;
    for (size_t i = 0; width && i < lp->touched.count; i++) {
        uint32_t other = lp->touched.items[i];
        if (!lp->loads[other])
            patch->loaded.items[patch->loaded.count++] = other;
        lp->loads[other] += width;
    }
    return term;
}

static bool choose_term(struct patch *patch, uint32_t pivot, uint32_t term)
{
    struct covering *lp = patch->lp;
    const struct sparse *columns = lp->ledger->columns;
    FOR_ENTRIES (equation, columns, term)
        if (!list_row(patch, equation, false))
            return false;
    patch->rows[pivot].pivot = term;
    for (uint32_t row = 0; row < patch->count; row++) {
        word *sum = matrix_row(&patch->sums, row);
        bool is_crossed = false;
        FOR_ENTRIES (equation, columns, term)
            is_crossed ^= bits_get(sum, (uint32_t)lp->marks[equation] - 1);
        if (!is_crossed || row == pivot)
            continue;
        bits_xor(sum, matrix_row(&patch->sums, pivot), patch->count);
        patch->rows[row].fails ^= true;
        patch->rows[row].size = bits_count(sum, patch->count);
    }
    lp->work += (double)patch->count * (1 + sparse_length(columns, term));
    return true;
}

static bool mend(struct patch *patch)
{
    struct covering *lp = patch->lp;
    const struct ledger *ledger = lp->ledger;
    for (size_t c = 0; c < ledger->clusters.count; c++) {
        const struct cluster *cluster = &ledger->clusters.items[c];
        if (cluster->standing != CLUSTER_ABSORBED && cluster->weight == NO_ANSWER)
            FOR_RANGE (i, cluster->equations)
                if (bits_get(ledger->failing, ledger->numbers.items[i]) &&
                    !list_row(patch, ledger->numbers.items[i], true))
                    return false;
    }
    double began = lp->work;
    for (uint32_t row; (row = smallest_open_moat(patch)) != NONE;) {
        uint32_t term = widen(patch, row);
        double most = watch_stopped(lp->watch) ? MOST_WORK_AFTER_A_STOP : MOST_PATCHING_WORK;
        if (term == NONE || lp->work > began + most || !choose_term(patch, row, term))
            return false;
    }
    return true;
}

bool patch_up(struct covering *lp, word *terms, int64_t *widths)
{
    uint32_t most = MIN(lp->ledger->rows->lines, MOST_PATCHED_EQUATIONS);
    struct patch patch = {.lp = lp};
    patch.rows = NEW(&patch.arena, struct patch_row, most);
    patch.members = NEW(&patch.arena, uint32_t, most);
    bool ok =
        matrix_init(&patch.sums, &patch.arena, most, most) && !patch.arena.failed && mend(&patch);
    for (uint32_t row = 0; row < patch.count; row++) {
        lp->marks[patch.rows[row].equation] = 0;
        if (ok && patch.rows[row].fails)
            bits_flip(terms, patch.rows[row].pivot);
    }
    for (size_t i = 0; i < patch.loaded.count; i++)
        lp->loads[patch.loaded.items[i]] = 0;
    *widths = patch.widths;
    lp->ledger->arena->failed |= patch.arena.failed;
    arena_free(&patch.arena);
    return ok;
}
