/* What the DIMACS formats share. */
#pragma once

#include "text/cursor.h"

/* Steps over lines that start with the word "c", and tells whether anything follows. */
static inline bool skip_dimacs_comments(struct cursor *cursor)
{
    while (take_word(cursor, "c"))
        skip_line(cursor);
    return !at_end(cursor);
}

/* Steps over "p FORMAT", if that comes next. */
static inline bool take_dimacs_header(struct cursor *cursor, const char *format)
{
    struct cursor ahead = *cursor;
    bool found =
        skip_dimacs_comments(&ahead) && take_word(&ahead, "p") && take_word(&ahead, format);
    if (found)
        *cursor = ahead;
    return found;
}
