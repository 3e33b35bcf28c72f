#include "input/syndromes.h"

struct syndromes *syndromes_open(struct arena *arena, const flipopt_options *options,
                                 flipopt_error *error)
{
    const char *path = arena_text(arena, options->syndrome);
    const char *encoding = arena_text(arena, options->encoding);
    struct syndromes *syndromes = NEW(arena, struct syndromes, 1);
    if (arena->failed) {
        out_of_memory(error);
        return NULL;
    }
    if (!source_open(&syndromes->source, path, error))
        return NULL;
    syndromes->source.fallback.encoding = encoding;
    syndromes->arena = arena;
    syndromes->bits = (struct cells){.arena = arena, .alphabet = make_alphabet("0", "1", "")};
    syndromes->notation = (struct notation){.alphabet = &syndromes->bits.alphabet, .is_flat = true};
    syndromes->cursor.at = "";
    return syndromes;
}

static bool read_lines(struct syndromes *syndromes, bool *found, flipopt_error *error)
{
    struct source *source = &syndromes->source;
    struct cursor *cursor = &syndromes->cursor;
    text_buffer *lines = &syndromes->lines;
    *cursor = (struct cursor){.file = source->name, .lines_before = source->lines, .error = error};
    lines->count = 0;
    ptrdiff_t depth = 0;
    for (bool got_line = true; got_line && (!lines->count || depth > 0);) {
        size_t start = lines->count;
        cursor->text = cursor->at = "";
        if (!source_read_line(source, syndromes->arena, lines, &got_line, error))
            return false;
        cursor->at = lines->items + start;
        depth += strpbrk(cursor->at, "[](){}") ? open_brackets(*cursor) : 0;
    }
    cursor->text = cursor->at = lines->items;
    *found = lines->count > 0;
    if (!syndromes->is_past_title && peek_word(*cursor).length) {
        syndromes->is_past_title = true;
        skip_title(cursor);
    }
    return read_notation(cursor, syndromes->arena, &syndromes->notation);
}

/* Steps to the next row, and waits for no more than that. */
static bool find_row(struct syndromes *syndromes, bool *found, flipopt_error *error)
{
    syndromes->cursor.error = error;
    for (*found = true; *found && at_end(&syndromes->cursor);)
        if (!read_lines(syndromes, found, error))
            return false;
    return true;
}

bool read_syndrome(struct syndromes *syndromes, const struct system *system, bool *found,
                   flipopt_error *error)
{
    struct cursor *cursor = &syndromes->cursor;
    size_t rows = 0, length = 0;
    const char *start;
    cells_reset(&syndromes->bits, 0);
    do {
        if (!find_row(syndromes, found, error))
            return false;
        start = cursor->at;
        if (*found && !read_cells_in_line(cursor, &syndromes->bits))
            return false;
        length = syndromes->bits.list.count;
    } while (*found && length == ++rows && length < system->cells);
    if (!length)
        return syndromes->has_any || BAD_INPUT(cursor, start, "there is no syndrome in this file");
    syndromes->has_any = true;
    if (*found && rows > 1 && length != rows)
        return BAD_INPUT(cursor, start,
                         "a syndrome with one bit a line ends after %zu of its %u bits", rows - 1,
                         system->cells);
    return length == system->cells ||
           BAD_INPUT(cursor, start, "this syndrome has %zu bit%s, but the matrix has %u row%s%s",
                     length, plural(length), system->cells, plural(system->cells),
                     length == system->moves ? "; it fits the columns, so try --transpose" : "");
}
