/* The cases of one file, handed out one by one. */
#pragma once

#include "puzzle/reader.h"
#include "text/source.h"

struct flipopt_input {
    struct arena arena;
    const char *file;
    struct contents contents;
    uint64_t only_case; /* or 0 */
    uint32_t taken;

    struct source *syndromes; /* or NULL; they stand in for the contents' one case */
    text_buffer line;
    struct cells bits;
    bool may_have_title;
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
        input->syndromes->stop = stop;
}
