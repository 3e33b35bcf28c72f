/* The judges whose input is a number of cases, and then boards that state no size. */
#include "puzzle/reader.h"

static bool looks_like_boards(const struct kind *kind, struct cursor cursor)
{
    struct alphabet alphabet = alphabet_of(kind);
    return is_number(next_word(&cursor)) &&
           (at_line_end(&cursor) || peek_word(cursor).length > 1) &&
           peek_row_width(cursor) == kind->width && mostly_cells(cursor, &alphabet);
}

/* Boards as wide as the judge's are as high, too, unless blank lines set apart just as many blocks
 * as there are cases. Other boards share the rows equally. */
static uint32_t board_height(const struct reader *reader, uint32_t count)
{
    const struct kind *kind = reader->contents.kind;
    uint32_t rows = 0, blocks = 0;
    assert(count);
    for (struct cursor ahead = reader->cursor; !reader->detected; rows++) {
        bool after_blank_line = skip_space(&ahead) > 1;
        if (!*ahead.at)
            break;
        blocks += after_blank_line || rows == 0;
        if (word_in_line(&ahead).length == 1)
            skip_line(&ahead);
    }
    if (blocks != count && (reader->detected || peek_row_width(reader->cursor) == kind->width))
        return kind->height;
    return (rows + count - 1) / count;
}

static bool read_boards(struct reader *reader)
{
    uint32_t count;
    if (!read_number(&reader->cursor, "the number of cases", 1, MOST_CASES, &count))
        return false;
    uint32_t height = board_height(reader, count);
    for (uint32_t i = 0; i < count; i++) {
        cells_reset(&reader->cells, reader->cells.width);
        if (!expect_case(reader, i, count) ||
            !read_rows(&reader->cursor, &reader->cells, height, false) || !add_board(reader, NULL))
            return false;
    }
    return true;
}

static void write_board(struct writer *out, const flipopt_problem *problem, uint32_t count)
{
    bool is_poj1222 = problem->kind == &poj1222_kind;
    if (problem->number == 1)
        put(out, "%u\n", count);
    else if (!is_poj1222 || problem->system->board.height != problem->kind->height)
        put_char(out, '\n');
    put_rows(out, problem, is_poj1222 ? " " : "");
}

const struct kind poj1222_kind = {
    {"poj1222", "Extended Lights Out"},
    {ANSWER_GRID, .none = "inf", .numbered = true},
    .many = true,
    .height = 5,
    .width = 6,
    .looks = looks_like_boards,
    .read = read_boards,
    .write = write_board,
};

const struct kind ch0201_kind = {
    {"ch0201", "Contest Hunter's switches, in at most 6 moves"},
    {ANSWER_COST, .none = "-1", .cap = 6},
    .many = true,
    .height = 5,
    .width = 5,
    .off = "1",
    .on = "0",
    .looks = looks_like_boards,
    .read = read_boards,
    .write = write_board,
};
