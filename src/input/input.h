/* The cases of one file, handed out one by one. */
#pragma once

#include "input/syndromes.h"
#include "puzzle/reader.h"

struct flipopt_input {
    struct arena arena;
    const char *file;
    struct contents contents;
    uint64_t only_case; /* or 0 */
    uint32_t taken;

    struct syndromes *syndromes; /* or NULL; they stand in for the contents' one case */
};

/* Whether taking a case may have to wait for another program. */
static inline bool input_is_streamed(const flipopt_input *input)
{
    return input->syndromes != NULL;
}

/* What ends such a wait. */
static inline void input_set_stop(flipopt_input *input, struct stop stop)
{
    if (input->syndromes)
        input->syndromes->source.stop = stop;
}
