/* Turns a file, however it was saved, into clean lines of UTF-8.
 *
 * It takes UTF-8 and UTF-16 with or without a byte-order mark, and any line ends. Unusual spaces,
 * dashes and full-width forms become their ASCII kin. A control character means that the file is
 * not text. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/stop.h"

typedef LIST(char) text_buffer;

struct source {
    const char *name;
    int descriptor; /* -1 for memory */
    bool owns_descriptor;
    struct stop stop; /* ends a wait for more input */
    size_t lines;     /* read so far */

    enum { ENCODING_UNKNOWN, UTF8, UTF16_LITTLE, UTF16_BIG } encoding;
    bool after_return, exhausted;
    const unsigned char *at, *end;
    unsigned char buffer[1 << 14];
};

/* "-" is standard input. The path must outlive the source. */
bool source_open(struct source *source, const char *path, flipopt_error *error);
void source_from_memory(struct source *source, const char *name, const char *bytes, size_t size);
void source_close(struct source *source);

/* Appends one line and a line feed, with a 0 behind them; at the end, only the 0. */
bool source_read_line(struct source *source, struct arena *arena, text_buffer *text, bool *got_line,
                      flipopt_error *error);

/* All that remains, as a string in the arena, or NULL. */
char *source_read_all(struct source *source, struct arena *arena, flipopt_error *error);
