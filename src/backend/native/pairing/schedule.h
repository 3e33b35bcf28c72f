/* Cuts all pairs of kept entries into blocks, and searches the most promising first. */
#pragma once

#include "backend/native/pairing/block.h"

struct schedule {
    struct round round;
    struct arena arena;
    LIST(struct block) blocks;
    LIST(struct keyed) order;
    size_t next;
    double pairs_done, pairs_left; /* the latter for the present incumbent */
    double share_before;           /* of the progress */
    _Atomic bool is_out_of_memory;
};

/* Free its arena even if this fails. */
bool schedule_init(struct schedule *schedule, struct coset *coset, const struct quartet *quartet,
                   double share_before);

/* Searches the next few blocks, with at most about as many pairs as are done. */
enum outcome schedule_advance(struct schedule *schedule);

/* No unseen solution with two kept entries weighs less. */
int64_t schedule_bound(const struct schedule *schedule);
