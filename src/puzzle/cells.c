#include "puzzle/cells.h"

#include "problem/limits.h"

#include <stdio.h>

static void spell_as(struct alphabet *alphabet, const char *symbols, enum cell cell)
{
    for (; *symbols; symbols++) {
        unsigned char symbol = (unsigned char)*symbols, lower = symbol | 0x20;
        alphabet->cells[symbol] = (uint8_t)cell;
        if (lower >= 'a' && lower <= 'z')
            alphabet->cells[symbol ^ 0x20] = (uint8_t)cell;
    }
}

struct alphabet make_alphabet(const char *off, const char *on, const char *extras)
{
    struct alphabet alphabet = {.cells = {0}};
    spell_as(&alphabet, off, CELL_OFF);
    spell_as(&alphabet, on, CELL_ON);
    spell_as(&alphabet, strchr(extras, '_') ? "_" : "", CELL_HOLE);
    spell_as(&alphabet, strchr(extras, '?') ? "?" : "", CELL_IGNORED);
    snprintf(alphabet.expected, sizeof alphabet.expected, "'%c' or '%c'", *off, *on);
    return alphabet;
}

struct alphabet digit_alphabet(const char *extras)
{
    return make_alphabet("0.", "1#*", extras);
}

void cells_reset(struct cells *cells, uint32_t width)
{
    cells->height = 0;
    cells->width = width;
    cells->list.count = 0;
}

/* A spreadsheet saves a blank cell as nothing between two separators, or before the first. */
static bool follows_empty_field(const struct cursor *cursor, const char *place)
{
    size_t commas = 0, tabs = 0;
    for (; place > cursor->text && strchr(" \t,;\"", place[-1]); place--) {
        commas += place[-1] == ',' || place[-1] == ';';
        tabs += place[-1] == '\t';
    }
    bool starts_line = place == cursor->text || place[-1] == '\n';
    return starts_line ? commas > 0 : commas > 1 || tabs > 1;
}

static bool append_word(struct cursor *cursor, struct cells *cells, struct token token)
{
    if (cells->list.count + token.length > MOST_MOVES)
        return BAD_INPUT(cursor, token.text, "there are more cells than the limit of %d",
                         MOST_MOVES);
    if (follows_empty_field(cursor, token.text))
        return BAD_INPUT(cursor, token.text, "the field before this one is empty: expected %s",
                         cells->alphabet.expected);
    if (cells->alphabet.cells['.'] && memchr(token.text, '.', token.length) &&
        memchr(token.text, '0', token.length))
        return BAD_INPUT(cursor, token.text, "%s mixes '.' and '0': write cells as whole numbers",
                         quote(token).text);
    if (!RESERVE(cells->arena, cells->list, token.length))
        return out_of_memory(cursor->error);
    uint8_t *next = cells->list.items + cells->list.count;
    for (const char *at = token.text; at < token.text + token.length; at++) {
        if ((*next++ = cells->alphabet.cells[(unsigned char)*at]))
            continue;
        if (*at > '1' && *at <= '9' && cells->alphabet.cells['1'])
            return BAD_INPUT(cursor, at, "'%c' is no cell: cells have two states, 0 and 1", *at);
        return BAD_INPUT(cursor, at, "%s is no cell: expected %s", quote(character_at(at)).text,
                         cells->alphabet.expected);
    }
    cells->list.count += token.length;
    return true;
}

bool read_cells_in_line(struct cursor *cursor, struct cells *cells)
{
    while (!at_line_end(cursor))
        if (!append_word(cursor, cells, word_in_line(cursor)))
            return false;
    return true;
}

static bool read_row(struct cursor *cursor, struct cells *cells, bool in_line)
{
    struct token token = next_word(cursor);
    const char *start = token.text;
    size_t before = cells->list.count;
    if (!append_word(cursor, cells, token))
        return false;
    for (bool singles = token.length == 1;
         singles && !at_line_end(cursor) &&
         !(in_line && cells->list.count - before == cells->width);) {
        token = word_in_line(cursor);
        if (!append_word(cursor, cells, token))
            return false;
        if (token.length > 1)
            return BAD_INPUT(cursor, token.text, "the cells of this row are set apart unevenly");
    }
    uint32_t width = (uint32_t)(cells->list.count - before);
    if (cells->width && width != cells->width)
        return BAD_INPUT(cursor, start, "this row has %u cell%s, but should have %u", width,
                         plural(width), cells->width);
    cells->start = cells->height++ ? cells->start : start;
    cells->width = width;
    return true;
}

bool read_rows(struct cursor *cursor, struct cells *cells, uint32_t count, bool in_line)
{
    for (uint32_t row = 0; row < count; row++) {
        if (at_end(cursor))
            return BAD_INPUT(
                cursor, cursor->at, "the file is cut short: expected %u row%s, but found %u",
                cells->height + count - row, plural(cells->height + count - row), cells->height);
        if (!read_row(cursor, cells, in_line))
            return false;
    }
    return true;
}

bool read_block(struct cursor *cursor, struct cells *cells, bool double_spaced)
{
    enum spacing { SAME_LINE, NEXT_LINE, BLANK_LINE } first = NEXT_LINE;
    cells_reset(cells, 0);
    if (!read_rows(cursor, cells, 1, false))
        return false;
    for (;;) {
        struct cursor next = *cursor;
        size_t line_ends = skip_space(&next);
        enum spacing spacing = line_ends > 1 ? BLANK_LINE : line_ends ? NEXT_LINE : SAME_LINE;
        first = cells->height == 1 ? spacing : first;
        if (!*next.at || (spacing == BLANK_LINE && !(double_spaced && first == BLANK_LINE)))
            return true;
        const char *row = next.at;
        if (!read_row(cursor, cells, false))
            return false;
        if (spacing != first)
            return BAD_INPUT(cursor, row, "put each row on a line of its own, or all on one line");
    }
}

bool read_block_file(struct cursor *cursor, struct cells *cells, const char *path,
                     const flipopt_options *options, flipopt_error *error)
{
    if (!cursor_open(cursor, cells->arena, path, options, error))
        return false;
    cursor->hash_is_data = true;
    return read_block(cursor, cells, true) && expect_end(cursor);
}

void flip_cells(const struct cells *cells, size_t first, uint32_t count, enum cell kind, word *bits)
{
    ASSERT(first + count <= cells->list.count);
    for (uint32_t start = 0; start < count; start += WORD_BITS) {
        const uint8_t *list = cells->list.items + first + start;
        word found = 0;
        for (uint32_t i = 0; i < MIN(count - start, WORD_BITS); i++)
            found |= (word)(list[i] == kind) << i;
        bits[start / WORD_BITS] ^= found;
    }
}

size_t peek_row_width(struct cursor cursor)
{
    size_t length = peek_word(cursor).length;
    return length == 1 ? count_words_in_line(&cursor) : length;
}

bool mostly_cells(struct cursor cursor, const struct alphabet *alphabet)
{
    enum { LOOK_AHEAD = 4096 };
    size_t cells = 0, others = 0;
    for (size_t words = 0; words < LOOK_AHEAD && cells + others < LOOK_AHEAD && !at_end(&cursor);
         words++) {
        struct token token = next_word(&cursor);
        if (!alphabet->cells['1'] && is_number(token))
            continue;
        for (size_t i = 0; i < MIN(token.length, LOOK_AHEAD); i++)
            ++*(alphabet->cells[(unsigned char)token.text[i]] ? &cells : &others);
    }
    return cells > others;
}
