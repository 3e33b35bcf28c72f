/* Buffered text output to a write function. A failure is remembered and told by the flush. */
#pragma once

#include "base/error.h"

struct writer {
    flipopt_write_fn *write;
    void *user;
    bool failed;
    bool starved;  /* set by a caller that lacked the memory to say something */
    size_t column; /* bytes since the last line end */
    size_t used;
    char buffer[4096];
};

void writer_init(struct writer *out, flipopt_write_fn *write, void *user);
bool writer_flush(struct writer *out, flipopt_error *error);

/* One call formats at most 1,023 bytes: text of the user's goes through put_text. */
PRINTF_LIKE(2) void put(struct writer *out, const char *format, ...);
void put_char(struct writer *out, char c);
void put_text(struct writer *out, const char *text);
void put_number(struct writer *out, int64_t number);

static inline void put_spaces(struct writer *out, size_t count)
{
    while (count--)
        put_char(out, ' ');
}
