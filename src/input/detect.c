#include "input/detect.h"

#include "puzzle/description.h"

static bool explain_no_kind(struct cursor cursor)
{
    struct token first = peek_word(cursor);
    struct cursor ahead = cursor;
    struct alphabet digits = digit_alphabet("_"), paint = alphabet_of(&poj1681_kind);
    size_t words = count_words_in_line(&ahead);
    const char *advice = "name it with --from";
    if (first.text[strcspn(first.text, ":\n")] == ':')
        advice = "buttons need a line 'start:' or 'target:', and a title needs a line of its own";
    else if (mostly_cells(cursor, &paint))
        advice = "a wall needs its size first, and a flip game without a 'b' needs --from=poj1753";
    else if (words == 2 && is_number(first) && !mostly_cells(cursor, &digits))
        advice = "a list of edges needs --from=graph or --from=usaco-lights";
    else if (mostly_cells(cursor, &digits))
        advice = "if these are rows of cells, name their kind, as in --from=grid";
    return BAD_INPUT(&cursor, first.text, "cannot tell the kind of puzzle that starts with %s: %s",
                     quote(first).text, advice);
}

/* The kind is settled by the text alone, so that no option can change what a file means. If none
 * reads, the one that got furthest explains why; the grid, which has no header, loses a tie. */
static const struct kind *pick_by_reading(struct cursor cursor, const struct kind *const *likely,
                                          size_t count)
{
    flipopt_options plain = default_options();
    flipopt_error attempt = {0}, furthest = {0}, *error = cursor.error;
    const struct kind *reads = NULL, *nearest = likely[0];
    cursor.error = &attempt;
    for (size_t i = 0; i < count; i++) {
        struct contents contents;
        bool ok = read_as(likely[i], cursor, &plain, true, &contents);
        contents_free(&contents);
        if (ok && reads) {
            cursor.error = error;
            (void)BAD_INPUT(&cursor, peek_word(cursor).text,
                            "this reads both as %s and as %s; choose with --from",
                            reads->choice.name, likely[i]->choice.name);
            return NULL;
        }
        if (ok) {
            reads = likely[i];
        } else if (attempt.code == FLIPOPT_ERROR_MEMORY) {
            out_of_memory(error);
            return NULL;
        } else if (attempt.line > furthest.line ||
                   (attempt.line == furthest.line && nearest == &grid_kind)) {
            furthest = attempt;
            nearest = likely[i];
        }
    }
    return reads ? reads : nearest;
}

static const struct kind *detect(struct cursor cursor)
{
    const struct kind *likely[WORD_BITS];
    size_t count = 0;
    for (size_t i = 0; i < kind_count(); i++) {
        const struct kind *kind = kind_at(i);
        struct cursor own = cursor;
        own.hash_is_data = kind->hash_is_data;
        if (kind->looks && kind->looks(kind, own))
            likely[count++] = kind;
    }
    cursor.hash_is_data = true;
    if (count == 0)
        explain_no_kind(cursor);
    return count > 1 ? pick_by_reading(cursor, likely, count) : count ? likely[0] : NULL;
}

bool read_contents(struct cursor cursor, const flipopt_options *options, struct contents *contents)
{
    *contents = (struct contents){0};
    cursor.hash_is_data = true;
    if (!peek_word(cursor).length)
        return BAD_INPUT(&cursor, cursor.at, "the input is empty");
    bool detected = options->from == UNSET;
    const struct kind *kind = detected ? detect(cursor) : kind_at((size_t)options->from);
    if (!kind)
        return false;
    if (check_options_apply(kind, options, cursor.error))
        return read_as(kind, cursor, options, detected, contents);
    error_locate(cursor.error, cursor.file, 0, 0);
    return false;
}
