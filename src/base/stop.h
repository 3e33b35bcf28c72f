/* Two flags, either of which tells work to stop: the user's cancel, and an error elsewhere that has
 * made the work pointless. Either may be NULL. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

struct stop {
    const atomic_bool *cancelled, *abandoned;
};

static inline bool stop_requested(struct stop stop)
{
    return (stop.cancelled && *stop.cancelled) || (stop.abandoned && *stop.abandoned);
}
