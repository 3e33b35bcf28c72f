/* The pairs of `pairing`. An entry of each of two parts fixes most of a solution. The two need not
 * fit together, and may leave some bits open, so a solution is written in joint coordinates:
 *
 *     | completion | the second entry's independent bits | the first entry |
 *
 * The second entry's dependent bits decide what fits: two entries do if their keys are equal. */
#include "backend/native/pairing/part.h"
#include "backend/native/shared/packed.h"
#include "base/threads.h"

enum { PAIRS = PARTS * (PARTS - 1) / 2, TILE = 128, ENTRIES_BETWEEN_LOOKS = 1024 };

/* The kept entries of one part of a pair: the key, and the index among the part's entries. */
struct side {
    const struct part *part;
    word to_key[WORD_BITS], to_joint[WORD_BITS];
    struct keyed *by_key;
};

struct pair {
    struct side first, second;
    uint32_t joint_rank;
    struct matrix signatures; /* in joint coordinates */
    struct packed third, fourth;
    int64_t third_cutoff;
};

/* Up to TILE second entries, against all first entries that fit them. */
struct task {
    const struct pair *pair;
    const struct keyed *firsts, *firsts_end, *seconds;
    size_t second_count;
};

/* One worker's. The tile holds each second entry's share of the third part, and the base the rest.
 */
struct workspace {
    word *tile, *base, *vector;
};

struct pairs {
    struct coset *coset;
    int64_t cutoffs;
    struct pair pairs[PAIRS];
    LIST(struct task) tasks;
    LIST(struct keyed) schedule; /* the tasks, most promising first */
    struct workspace workspaces[MOST_THREADS];
};

static const struct keyed *entry_of(const struct side *side, const struct keyed *listed)
{
    return &side->part->entries[listed->index];
}

static int64_t margin_of(const struct side *side, const struct keyed *listed)
{
    return side->part->cutoff - entry_of(side, listed)->key;
}

static word joint_of(const struct side *side, const struct keyed *listed)
{
    return apply_map(side->to_joint, entry_of(side, listed)->index);
}

static void list_by_key(struct side *side, struct arena *arena, bool has_keys)
{
    const struct part *part = side->part;
    side->by_key = NEW(arena, struct keyed, part->kept);
    for (size_t i = 0; side->by_key && i < part->kept; i++)
        side->by_key[i] =
            (struct keyed){(int64_t)apply_map(side->to_key, part->entries[i].index), i};
    if (side->by_key && has_keys)
        sort_keyed(side->by_key, part->kept);
}

/* The second entry's bit j is not free: its signature is the sum of those of some joint bits. So
 * two entries fit only if bit j equals the sum of those bits. That is bit j of the key, to which
 * each entry adds the bits that it owns. `source` has the second entry's bit for each of its joint
 * bits.
 */
static void add_key_bit(struct pair *pair, uint32_t j, word joint_bits, const uint32_t *source)
{
    pair->second.to_key[j] ^= bit(j);
    FOR_ONES (i, &joint_bits, WORD_BITS) {
        if (i < pair->first.part->span.rank)
            pair->first.to_key[i] ^= bit(j);
        else
            pair->second.to_key[source[i]] ^= bit(j);
    }
}

/* Returns the basis of the joint coordinates. */
static struct span join_sides(struct pair *pair, uint32_t nullity)
{
    struct side *first = &pair->first, *second = &pair->second;
    struct span joint = first->part->span;
    uint32_t source[WORD_BITS] = {0};
    for (uint32_t i = 0; i < joint.rank; i++)
        first->to_joint[i] = bit(i);
    for (uint32_t j = 0; j < second->part->span.rank; j++) {
        word signature = second->part->span.basis[j];
        if (span_add(&joint, signature)) {
            second->to_joint[j] = bit(joint.rank - 1);
            source[joint.rank - 1] = j;
        } else {
            add_key_bit(pair, j, span_coordinates(&joint, signature), source);
        }
    }
    pair->joint_rank = joint.rank;
    for (uint32_t j = 0; j < nullity; j++)
        span_add(&joint, bit(j));
    return joint;
}

static bool prepare_pair(struct pair *pair, struct arena *arena, const struct coset *coset,
                         const struct part *parts, const uint8_t *roles)
{
    const struct part *third = &parts[roles[2]], *fourth = &parts[roles[3]];
    pair->first.part = &parts[roles[0]];
    pair->second.part = &parts[roles[1]];
    pair->third_cutoff = third->cutoff;
    struct span joint = join_sides(pair, coset->nullity);
    bool has_keys = pair->joint_rank < pair->first.part->span.rank + pair->second.part->span.rank;
    list_by_key(&pair->first, arena, has_keys);
    list_by_key(&pair->second, arena, has_keys);
    if (!pair->first.by_key || !pair->second.by_key ||
        !matrix_init(&pair->signatures, arena, coset->terms, coset->nullity))
        return false;
    for (uint32_t term = 0; term < coset->terms; term++)
        pair->signatures.words[term] = span_coordinates(&joint, signature_of(coset, term));
    return pack(&pair->third, arena, coset, &pair->signatures, third->terms, third->count) &&
           pack(&pair->fourth, arena, coset, &pair->signatures, fourth->terms, fourth->count);
}

/* The first entry from `at` on that has another key. */
static const struct keyed *skip_key(const struct keyed *at, const struct keyed *end, int64_t key)
{
    while (at < end && at->key == key)
        at++;
    return at;
}

static void add_tasks(struct pairs *pairs, struct arena *arena, const struct pair *pair)
{
    const struct keyed *first = pair->first.by_key, *firsts_end = first + pair->first.part->kept;
    const struct keyed *second = pair->second.by_key;
    const struct keyed *seconds_end = second + pair->second.part->kept;
    while (second < seconds_end) {
        while (first < firsts_end && first->key < second->key)
            first++;
        struct task task = {pair, first, skip_key(first, firsts_end, second->key), second, 0};
        second = skip_key(second, seconds_end, second->key);
        for (; task.firsts < task.firsts_end && task.seconds < second;
             task.seconds += task.second_count) {
            task.second_count = MIN((size_t)(second - task.seconds), TILE);
            PUSH(arena, pairs->schedule,
                 (struct keyed){-margin_of(&pair->second, task.seconds), pairs->tasks.count});
            PUSH(arena, pairs->tasks, task);
        }
    }
}

static word *spell(const struct coset *coset, const struct packed *packed, word joint, word *vector)
{
    memcpy(vector, packed->start, packed->patterns.stride * sizeof(word));
    coset->kernels->add_rows(vector, &packed->patterns, joint);
    return vector;
}

struct candidate {
    const struct coset *coset;
    const struct pair *pair;
    word joint;
};

static bool bit_of_candidate(const void *context, uint32_t term)
{
    const struct candidate *candidate = context;
    return bits_get(candidate->coset->start, term) !=
           parity(candidate->pair->signatures.words[term] & candidate->joint);
}

/* One task under way. */
struct match {
    struct pairs *pairs;
    const struct task *task;
    const struct workspace *workspace;
    uint64_t place;
    int64_t ceiling;
};

/* The most that the third part may weigh in a winner whose best two margins are those of these
 * entries. The fourth margin is then no more than the lesser of the two, so the third must make up
 * the rest. */
static int64_t third_ceiling(const struct match *match, const struct keyed *first,
                             const struct keyed *second)
{
    const struct pair *pair = match->task->pair;
    int64_t a = margin_of(&pair->first, first), b = margin_of(&pair->second, second);
    int64_t all_margins = match->pairs->cutoffs - match->ceiling;
    return pair->third_cutoff - (all_margins - a - b - MIN(a, b));
}

/* `joint` holds the first entry and the completion. */
static void weigh_whole(struct match *match, const struct keyed *first, const struct keyed *second,
                        word joint)
{
    struct coset *coset = match->pairs->coset;
    const struct pair *pair = match->task->pair;
    word *vector = match->workspace->vector;
    joint ^= joint_of(&pair->second, second);
    int64_t weight = entry_of(&pair->first, first)->key + entry_of(&pair->second, second)->key;
    weight += packed_weight(&pair->third, spell(coset, &pair->third, joint, vector));
    weight += packed_weight(&pair->fourth, spell(coset, &pair->fourth, joint, vector));
    if (weight > match->ceiling)
        return;
    coset_offer(coset, match->place, bit_of_candidate, &(struct candidate){coset, pair, joint});
    match->ceiling = coset_ceiling(coset, match->place);
    ASSERT(match->ceiling <= weight);
}

/* The kernel skips to the next second entry with which the third part is light enough. The entries
 * only get heavier, so the ceiling for the first of them is a safe one for those after it. */
static void match_tile(struct match *match, const struct keyed *first, word joint)
{
    const struct task *task = match->task;
    const struct workspace *workspace = match->workspace;
    for (size_t i = 0; i < task->second_count; i++) {
        i = match->pairs->coset->kernels->search_tile(
            task->pair->third.scale, workspace->base, workspace->tile, i, task->second_count,
            third_ceiling(match, first, &task->seconds[i]));
        if (i < task->second_count)
            weigh_whole(match, first, &task->seconds[i], joint);
    }
}

static bool could_win(const struct match *match, const struct keyed *first)
{
    const struct pair *pair = match->task->pair;
    int64_t a = margin_of(&pair->first, first), b = margin_of(&pair->second, match->task->seconds);
    return match->pairs->cutoffs - MAX(a, b) - 3 * MIN(a, b) <= match->ceiling;
}

static void fill_tile(const struct match *match)
{
    const struct task *task = match->task;
    const struct packed *third = &task->pair->third;
    for (size_t i = 0; i < task->second_count; i++) {
        memset(match->workspace->vector, 0, third->patterns.stride * sizeof(word));
        match->pairs->coset->kernels->add_rows(match->workspace->vector, &third->patterns,
                                               joint_of(&task->pair->second, &task->seconds[i]));
        tile_store(match->workspace->tile, third->scale, i, match->workspace->vector);
    }
}

static bool run_task(void *context, uint64_t place, unsigned worker)
{
    struct pairs *pairs = context;
    struct coset *coset = pairs->coset;
    const struct task *task = &pairs->tasks.items[pairs->schedule.items[place].index];
    const struct pair *pair = task->pair;
    struct match match = {.pairs = pairs,
                          .task = task,
                          .workspace = &pairs->workspaces[worker],
                          .place = place,
                          .ceiling = coset_ceiling(coset, place)};
    if (!could_win(&match, task->firsts))
        return true;
    fill_tile(&match);
    /* The early tasks meet the most first entries. */
    double share = 1 - 0.5 / (1 + 200.0 * (double)place / (double)pairs->tasks.count);
    word last_completion = low_bits(coset->nullity - pair->joint_rank), tiles = 0;
    for (const struct keyed *first = task->firsts;
         first < task->firsts_end && could_win(&match, first); first++) {
        word completion = 0;
        do {
            if (tiles++ % ENTRIES_BETWEEN_LOOKS == 0 && !coset_goes_on(coset, share))
                return false;
            word joint = completion << pair->joint_rank % WORD_BITS;
            joint |= entry_of(&pair->first, first)->index;
            spell(coset, &pair->third, joint, match.workspace->base);
            match_tile(&match, first, joint);
        } while (completion++ < last_completion);
    }
    coset->candidates += tiles * task->second_count;
    return true;
}

enum outcome search_pairs(struct coset *coset, const struct part parts[PARTS], double work)
{
    static const uint8_t roles[PAIRS][PARTS] = {{0, 1, 2, 3}, {0, 2, 1, 3}, {0, 3, 1, 2},
                                                {1, 2, 0, 3}, {1, 3, 0, 2}, {2, 3, 0, 1}};
    struct arena arena = {0};
    struct pairs pairs = {.coset = coset};
    size_t words = 0;
    for (uint32_t p = 0; p < PARTS; p++)
        pairs.cutoffs += parts[p].cutoff;
    for (size_t i = 0; i < PAIRS && prepare_pair(&pairs.pairs[i], &arena, coset, parts, roles[i]);
         i++) {
        add_tasks(&pairs, &arena, &pairs.pairs[i]);
        words = MAX(words, MAX(pairs.pairs[i].third.patterns.stride,
                               pairs.pairs[i].fourth.patterns.stride));
    }
    sort_keyed(pairs.schedule.items, pairs.schedule.count);
    unsigned threads = coset_threads(coset, work);
    for (unsigned worker = 0; worker < threads; worker++)
        pairs.workspaces[worker] =
            (struct workspace){tile_new(&arena, (struct scale){NULL, words}, TILE),
                               arena_alloc_vectors(&arena, words * sizeof(word)),
                               arena_alloc_vectors(&arena, words * sizeof(word))};
    enum outcome outcome =
        arena.failed ? OUT_OF_MEMORY
                     : finished_if(threads_run(threads, pairs.tasks.count, run_task, &pairs));
    arena_free(&arena);
    return outcome;
}
