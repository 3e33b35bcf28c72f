/* Core-guided search (OLL).
 *
 * Assume that no soft literal is true. If that is unsatisfiable, the assumptions to blame are a
 * core: every solution pays for one of them. So the bound rises by their least weight, each loses
 * that much, and "at least two of them" becomes a soft literal of that weight. When that is in a
 * core, "at least three" follows, and so on. The cost of a solution always equals the bound plus
 * the weight of what it makes true, so a solution under all the assumptions is optimal.
 *
 * picosat's cores are taken as they come: shrinking them costs more than it saves. */
#include "backend/sat/oracle.h"
#include "backend/sat/sums.h"

/* A count of the true literals of one core. */
struct tally {
    struct soft *inputs;
    size_t count;
    int64_t weight;
    struct counter counter;
};

struct goal {
    int assumption;
    int64_t weight;
    uint32_t tally; /* NONE for a term, and once the next goal of the tally exists */
    int64_t at_most;
};

/* A goal of a tally that is yet to be made. */
struct pending_goal {
    uint32_t tally;
    int64_t at_most;
};

struct oll {
    struct oracle *oracle;
    LIST(struct goal) goals; /* the first are the terms, in order */
    LIST(struct tally) tallies;
    LIST(struct pending_goal) pending;
    LIST(uint32_t) core; /* goals */
    struct sums sums;
    int64_t level; /* only goals of this weight or more are assumed */
    int64_t paid;
};

static bool is_assumed(const struct oll *oll, size_t goal)
{
    return oll->goals.items[goal].weight >= oll->level;
}

/* False if the assumptions are satisfiable. */
static bool find_core(struct oll *oll)
{
    struct oracle *oracle = oll->oracle;
    for (size_t goal = 0; goal < oll->goals.count; goal++)
        if (is_assumed(oll, goal))
            oracle_assume(oracle, oll->goals.items[goal].assumption);
    if (oracle_satisfies(oracle, NULL))
        return false;
    oll->core.count = 0;
    for (uint32_t goal = 0; goal < oll->goals.count; goal++)
        if (is_assumed(oll, goal) && oracle_needed(oracle, oll->goals.items[goal].assumption))
            PUSH(&oracle->arena, oll->core, goal);
    oracle_check_memory(oracle);
    return true;
}

static void pay_for_core(struct oll *oll)
{
    struct oracle *oracle = oll->oracle;
    struct tally tally = {.inputs = NEW(&oracle->arena, struct soft, oll->core.count),
                          .count = oll->core.count,
                          .weight = INT64_MAX};
    oracle_check_memory(oracle);
    for (size_t i = 0; i < tally.count; i++)
        tally.weight = MIN(tally.weight, oll->goals.items[oll->core.items[i]].weight);
    for (size_t i = 0; i < tally.count; i++) {
        struct goal *goal = &oll->goals.items[oll->core.items[i]];
        tally.inputs[i] = (struct soft){-goal->assumption, 1};
        goal->weight -= tally.weight;
        ASSERT(tally.weight > 0 && goal->weight >= 0);
        if (goal->tally != NONE)
            PUSH(&oracle->arena, oll->pending,
                 (struct pending_goal){goal->tally, goal->at_most + 1});
        goal->tally = NONE;
    }
    PUSH(&oracle->arena, oll->pending, (struct pending_goal){(uint32_t)oll->tallies.count, 1});
    PUSH(&oracle->arena, oll->tallies, tally);
    oracle_check_memory(oracle);
    oll->paid += tally.weight;
    ASSERT(oll->paid <= oracle->objective.total);
    search_raise_bound(oracle->search,
                       oracle->objective.floor + oracle->objective.unit * oll->paid);
}

/* New goals wait until the old ones hold no more cores, since disjoint cores are the cheap ones. */
static void add_pending_goals(struct oll *oll)
{
    struct oracle *oracle = oll->oracle;
    for (size_t i = 0; i < oll->pending.count; i++) {
        struct pending_goal next = oll->pending.items[i];
        struct tally *tally = &oll->tallies.items[next.tally];
        if (next.at_most >= (int64_t)tally->count)
            continue;
        if (next.at_most >= tally->counter.cap)
            oracle_build_counter(oracle, &tally->counter, tally->inputs, tally->count,
                                 2 * next.at_most + 1);
        int assumption = counter_at_most(&tally->counter, &oracle->cnf, next.at_most);
        PUSH(&oracle->arena, oll->goals,
             (struct goal){assumption, tally->weight, next.tally, next.at_most});
    }
    oracle_check_memory(oracle);
    oll->pending.count = 0;
}

static void drop_if_spent(struct oll *oll, uint32_t term)
{
    if (is_assumed(oll, term))
        return;
    sums_eliminate(&oll->sums, term);
    oracle_check_stop(oll->oracle);
}

/* Many small disjoint cores at the start leave picosat a narrow gap, and its work grows steeply
 * with that gap. */
static void pay_for_sums(struct oll *oll)
{
    struct oracle *oracle = oll->oracle;
    struct sums *sums = &oll->sums;
    sums_reset(sums);
    for (uint32_t term = 0; term < sums->terms; term++)
        drop_if_spent(oll, term);
    for (const word *core; (core = sums_find_core(sums));) {
        oll->core.count = 0;
        FOR_ONES (term, core, sums->terms)
            PUSH(&oracle->arena, oll->core, term);
        ASSERT(oll->core.count || oracle->arena.failed); /* the model has a solution */
        pay_for_core(oll);
        for (size_t i = 0; i < oll->core.count; i++)
            drop_if_spent(oll, oll->core.items[i]);
    }
    add_pending_goals(oll);
}

/* Takes in the heaviest goals that are not yet assumed, down to half their weight. */
static void lower_level(struct oll *oll)
{
    int64_t heaviest = 0;
    for (size_t goal = 0; goal < oll->goals.count; goal++)
        if (!is_assumed(oll, goal))
            heaviest = MAX(heaviest, oll->goals.items[goal].weight);
    oll->level = search_uses(oll->oracle->search, TECHNIQUE_STRATIFY) ? heaviest / 2 + 1 : 1;
    if (search_uses(oll->oracle->search, TECHNIQUE_SUM_CORES))
        pay_for_sums(oll);
}

void search_by_cores(struct oracle *oracle)
{
    struct search *search = oracle->search;
    struct oll oll = {.oracle = oracle, .level = INT64_MAX};
    for (uint32_t term = 0; term < search->model->component->terms; term++) {
        struct soft soft = soft_of_term(&oracle->objective, search->model, term);
        PUSH(&oracle->arena, oll.goals, (struct goal){-soft.literal, soft.weight, NONE, 0});
    }
    sums_init(&oll.sums, &oracle->arena, search->model);
    oracle_check_memory(oracle);
    lower_level(&oll);
    while (!search_is_proved(search) && !search->infeasible) {
        if (!find_core(&oll)) {
            if (oll.pending.count)
                add_pending_goals(&oll);
            else
                lower_level(&oll);
        } else if (oll.core.count) {
            pay_for_core(&oll);
        } else {
            search->infeasible = true;
        }
    }
}
