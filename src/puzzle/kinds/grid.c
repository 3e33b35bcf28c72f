/* The plain grid: blocks of 0 and 1, with the rule and the target in the options. */
#include "puzzle/reader.h"

/* Not if the first block could be a count, or the blocks could be one double-spaced board. */
static bool looks_like_grids(const struct kind *kind, struct cursor cursor)
{
    struct alphabet alphabet = alphabet_of(kind);
    struct cursor ahead = cursor;
    struct token first = peek_word(cursor);
    size_t blocks = 0;
    for (bool one_row = true; one_row && *ahead.at; blocks += one_row) {
        bool singles = peek_word(ahead).length == 1;
        size_t words = count_words_in_line(&ahead);
        one_row = (singles || words == 1) && (skip_space(&ahead) > 1 || !*ahead.at);
        if (one_row && blocks == 0 && words == 1 && is_number(first) && *first.text != '0' &&
            number_of(first) <= MOST_CASES)
            return false;
        if (!one_row)
            return mostly_cells(cursor, &alphabet);
    }
    return blocks == 1 && mostly_cells(cursor, &alphabet);
}

static bool read_grids(struct reader *reader)
{
    do {
        if (!read_block(&reader->cursor, &reader->cells, false) || !add_board(reader, NULL))
            return false;
    } while (!at_end(&reader->cursor));
    return true;
}

static void write_grid(struct writer *out, const flipopt_problem *problem, uint32_t count)
{
    (void)count;
    put_text(out, problem->number > 1 ? "\n" : "");
    put_rows(out, problem, "");
}

const struct kind grid_kind = {
    {"grid", "rows of 0 and 1, with any rule and target"},
    {ANSWER_MOVES, .none = "inf"},
    .takes = TAKES_COSTS | TAKES_RULE,
    .many = true,
    .hash_is_data = true,
    .height = 5,
    .width = 5,
    .looks = looks_like_grids,
    .read = read_grids,
    .write = write_grid,
};
