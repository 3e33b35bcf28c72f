/* Game IDs of Flip, from Simon Tatham's Portable Puzzle Collection: "WxH:matrix,grid", both in hex
 * with the most significant bit first. */
#include "puzzle/entries.h"

enum { MOST_FLIP_CELLS = 1 << 14 }; /* its matrix fills a line */

static const char hex_digits[] = "0123456789abcdef";

static struct token take_digits(struct cursor *cursor)
{
    struct token digits = {cursor->at, strspn(cursor->at, "0123456789")};
    cursor->at += digits.length;
    return digits.length ? digits : character_at(digits.text);
}

/* Leaves the cursor at the colon, if all is well. */
static void take_parameters(struct cursor *cursor, struct token *width, struct token *height)
{
    skip_space(cursor);
    *height = *width = take_digits(cursor);
    if ((*cursor->at | 0x20) == 'x') {
        cursor->at++;
        *height = take_digits(cursor);
    }
    cursor->at += (*cursor->at | 0x20) == 'c' || (*cursor->at | 0x20) == 'r';
}

static bool looks_like_ids(const struct kind *kind, struct cursor cursor)
{
    (void)kind;
    struct token width, height;
    take_parameters(&cursor, &width, &height);
    const char *at = cursor.at;
    if (!is_number(width) || (*at != ':' && *at != '#'))
        return false;
    return width.text != height.text ||
           (*at == ':' && at[1 + strspn(at + 1, "0123456789abcdefABCDEF")] == ',');
}

static bool hex_bit(struct token hex, size_t index)
{
    return (strchr(hex_digits, hex.text[index / 4] | 0x20) - hex_digits) >> (3 - index % 4) & 1;
}

static bool read_hex(struct cursor *cursor, const char *what, size_t bits, struct token *hex)
{
    *hex = word_in_line(cursor);
    size_t valid = strspn(hex->text, "0123456789abcdefABCDEF"), digits = (bits + 3) / 4;
    if (valid < hex->length)
        return BAD_INPUT(cursor, hex->text + valid, "%s is no hex digit",
                         quote(character_at(hex->text + valid)).text);
    if (hex->length != digits)
        return BAD_INPUT(cursor, hex->text, "the %s has %zu hex digits, but should have %zu", what,
                         hex->length, digits);
    for (size_t i = bits; i < 4 * digits; i++)
        if (hex_bit(*hex, i))
            return BAD_INPUT(cursor, hex->text + digits - 1, "the %s has a bit beyond its end",
                             what);
    return true;
}

static bool read_id(struct reader *reader)
{
    struct cursor *cursor = &reader->cursor;
    struct token width_text, height_text, matrix, grid;
    uint32_t width, height;
    take_parameters(cursor, &width_text, &height_text);
    if (!parse_number(cursor, width_text, "the width", 1, MOST_FLIP_CELLS, &width) ||
        !parse_number(cursor, height_text, "the height", 1, MOST_FLIP_CELLS / width, &height))
        return false;
    if (*cursor->at == '#')
        return BAD_INPUT(cursor, cursor->at,
                         "a random seed holds no board; copy the game ID, under Game, Specific");
    if (*cursor->at != ':')
        return BAD_INPUT(cursor, cursor->at, "expected ':' after the size, but found %s",
                         quote(character_at(cursor->at)).text);
    cursor->at++;
    uint32_t cells = width * height;
    if (!read_hex(cursor, "matrix", (size_t)cells * cells, &matrix) ||
        !read_hex(cursor, "grid", cells, &grid) || !expect_line_end(cursor))
        return false;
    for (uint32_t i = 0; i < cells * cells; i++)
        if (hex_bit(matrix, i) && !add_entry(reader, i / cells, i % cells, true, matrix.text))
            return false;
    word *rhs = add_matrix_case(
        reader, (struct matrix_plan){.moves = cells, .cells = cells, .board_width = width});
    for (uint32_t cell = 0; rhs && cell < cells; cell++)
        bits_flip_if(rhs, cell, hex_bit(grid, cell));
    return rhs;
}

static bool read_ids(struct reader *reader)
{
    do {
        if (!read_id(reader))
            return false;
    } while (!at_end(&reader->cursor));
    return true;
}

/* `digit` starts as 1, which marks how far its bits have come. */
static void put_bit(struct writer *out, unsigned *digit, bool value, bool last)
{
    for (*digit = *digit << 1 | value; last && *digit < 16;)
        *digit <<= 1;
    if (*digit >= 16) {
        put_char(out, hex_digits[*digit - 16]);
        *digit = 1;
    }
}

static void write_id(struct writer *out, const flipopt_problem *problem, uint32_t count)
{
    (void)count;
    const struct system *system = problem->system;
    uint32_t cells = system->cells;
    unsigned digit = 1;
    put(out, "%ux%u:", system->board.width, system->board.height);
    for (uint32_t move = 0; move < cells; move++) {
        const uint32_t *next = sparse_line(&system->columns, move),
                       *end = next + sparse_length(&system->columns, move);
        for (uint32_t cell = 0; cell < cells; cell++) {
            bool toggled = next < end && *next == cell;
            next += toggled;
            put_bit(out, &digit, toggled, move + 1 == cells && cell + 1 == cells);
        }
    }
    put_char(out, ',');
    for (uint32_t cell = 0; cell < cells; cell++)
        put_bit(out, &digit, bits_get(problem->rhs, cell), cell + 1 == cells);
    put_char(out, '\n');
}

const struct kind sgt_flip_kind = {
    .choice = {"sgt-flip", "game IDs of Simon Tatham's Flip"},
    .answer = {.form = ANSWER_COST, .none = "inf"},
    .many = true,
    .height = 5,
    .width = 5,
    .example = {.text = "2x1:d,8\n2:8421,f\n", .answer = "2\n4\n"},
    .looks = looks_like_ids,
    .read = read_ids,
    .write = write_id,
};
