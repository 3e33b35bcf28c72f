/* The plain grid: blocks of 0 and 1, with the rule and the target in the options. */
#include "puzzle/reader.h"

static bool could_be_a_count(struct cursor cursor)
{
    struct token first = next_word(&cursor);
    return is_number(first) && (first.length == 1 || *first.text != '0') &&
           number_of(first) < UINT64_MAX && at_line_end(&cursor);
}

/* Steps over the next line, and tells whether it is one row and the whole of its block. */
static bool take_lone_row(struct cursor *cursor)
{
    bool singles = peek_word(*cursor).length == 1;
    size_t words = count_words_in_line(cursor);
    return (singles || words == 1) && (skip_space(cursor) > 1 || !*cursor->at);
}

/* Not if the first block could be a count, or the blocks could be one double-spaced board. */
static bool looks_like_grids(const struct kind *kind, struct cursor cursor)
{
    struct alphabet alphabet = alphabet_of(kind);
    struct cursor rest = cursor;
    bool is_lone = take_lone_row(&rest), has_more = !at_end(&rest);
    if (could_be_a_count(cursor) && (is_lone || !mostly_cells(rest, &alphabet)))
        return false;
    while (is_lone && !at_end(&rest))
        is_lone = take_lone_row(&rest);
    return !(is_lone && has_more) && mostly_cells(cursor, &alphabet);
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
    .choice = {"grid", "rows of 0 and 1, with any rule and target"},
    .answer = {.form = ANSWER_MOVES, .none = "inf"},
    .takes = TAKES_COSTS | TAKES_RULE,
    .many = true,
    .hash_is_data = true,
    .height = 5,
    .width = 5,
    .example = {.text = "010\n111\n010\n\n00\n00\n", .answer = "1\n2 2\n\n0\n"},
    .looks = looks_like_grids,
    .read = read_grids,
    .write = write_grid,
};
