/* Reads answers in the judges' own formats. */
#include "judge/claim.h"

#include "problem/names.h"
#include "puzzle/cells.h"
#include "puzzle/kind.h"
#include "puzzle/pins.h"

static bool read_label(struct cursor *cursor, const flipopt_problem *problem)
{
    struct token label = peek_word(*cursor);
    if (problem->name && !take_word(cursor, problem->name))
        return BAD_INPUT(cursor, label.text, "expected the name '%s', but found %s", problem->name,
                         quote(label).text);
    if (!answer_format_of(problem)->numbered)
        return true;
    struct token number =
        take_word(cursor, "PUZZLE") ? word_in_line(cursor) : (struct token){"", 0};
    return (*number.text == '#' && token_is((struct token){number.text + 1, number.length - 1},
                                            decimal_format(problem->number, 0).text)) ||
           BAD_INPUT(cursor, label.text, "expected 'PUZZLE #%u'", problem->number);
}

static bool take_phrase(struct cursor *cursor, const char *phrase)
{
    size_t length = strlen(phrase);
    bool found =
        !at_end(cursor) && starts_with(cursor->at, phrase) && strchr(" \t\n", cursor->at[length]);
    cursor->at += found ? length : 0;
    return found;
}

static bool read_cost(struct claim *claim, struct cursor *cursor, const struct system *system)
{
    struct token token = next_word(cursor);
    struct decimal cost;
    claim->has_cost = decimal_parse(token.text, token.length, &cost) &&
                      cost.decimals <= system->decimals &&
                      decimal_rescale(cost, system->decimals, &claim->cost);
    return claim->has_cost || BAD_INPUT(cursor, token.text, "expected %s, but found %s",
                                        system->weighted ? "a cost" : "a count", quote(token).text);
}

static bool is_back(struct token token, const struct system *system)
{
    return system->both_ways && token_is(token, "back");
}

static bool read_move(struct cursor *cursor, const struct system *system, uint32_t *move)
{
    uint32_t row, column;
    if (has_board(system)) {
        if (!read_number(cursor, "a row", 1, system->board.height, &row) ||
            !parse_number(cursor, word_in_line(cursor), "a column", 1, system->board.width,
                          &column))
            return false;
        *move = (row - 1) * system->board.width + column - 1;
        return true;
    }
    struct token name = next_word(cursor);
    while (system->move_names && !at_line_end(cursor) &&
           !(is_back(peek_word(*cursor), system) && find_move(system, name) != NONE)) {
        struct token more = word_in_line(cursor);
        name.length = (size_t)(more.text + more.length - name.text);
    }
    *move = find_move(system, name);
    return *move != NONE || BAD_INPUT(cursor, name.text, "there is no move %s", quote(name).text);
}

/* In a file of several cases, a blank line ends the moves. */
static bool has_more_moves(struct cursor cursor, const flipopt_problem *problem)
{
    return (skip_space(&cursor) < 2 || problem->last) && *cursor.at;
}

static bool add_press(struct claim *claim, struct cursor *cursor, const struct system *system,
                      uint32_t move, const char *place)
{
    int32_t step = !at_line_end(cursor) && system->both_ways && take_word(cursor, "back") ? -1 : 1;
    int32_t made = amount_at(claimed(claim), move);
    if (made * step < 0 || abs(made + step) == (int32_t)system->states)
        return BAD_INPUT(cursor, place, "the move %s is made %s", move_name(system, move).text,
                         made * step < 0      ? "both ways"
                         : has_counts(system) ? "so often that it comes full circle"
                                              : "twice");
    bits_set(claim->solution, move, true);
    if (claim->presses)
        claim->presses[move] += step;
    return true;
}

static bool read_moves(struct claim *claim, struct cursor *cursor, const flipopt_problem *problem)
{
    while (has_more_moves(*cursor, problem)) {
        const char *place = peek_word(*cursor).text;
        uint32_t move;
        if (!read_move(cursor, problem->system, &move) ||
            !add_press(claim, cursor, problem->system, move, place))
            return false;
    }
    return true;
}

static bool read_sequence(struct claim *claim, struct cursor *cursor, const struct system *system)
{
    for (uint32_t move; !at_end(cursor);) {
        const char *place = cursor->at;
        if (!read_number(cursor, "a move", 1, system->moves, &move) ||
            !add_press(claim, cursor, system, move - 1, place))
            return false;
    }
    return true;
}

bool begin_solution(struct claim *claim, struct arena *arena, const struct system *system)
{
    claim->solution = bits_new(arena, system_columns(system));
    claim->presses = has_counts(system) ? NEW(arena, int32_t, system_columns(system)) : NULL;
    return !arena->failed;
}

static bool read_presses(struct claim *claim, struct arena *arena, struct cursor *cursor,
                         const struct system *system)
{
    struct cells cells = {
        .arena = arena, .alphabet = make_alphabet("0", "1", ""), .width = system->board.width};
    if (!read_rows(cursor, &cells, system->board.height, false))
        return false;
    flip_cells(&cells, 0, system->moves, CELL_ON, claim->solution);
    return true;
}

bool read_claim(struct claim *claim, struct arena *arena, struct cursor *cursor,
                const flipopt_problem *problem)
{
    const struct answer_format *format = answer_format_of(problem);
    *claim = (struct claim){.bounded = format->cap != 0, .limit = format->cap};
    cursor->hash_is_data = format->numbered || problem->name;
    for (uint32_t move = 0; problem->system->move_names && move < problem->system->moves; move++)
        cursor->has_no_comments |= strchr(problem->system->move_names[move], '#') != NULL;
    if (!read_label(cursor, problem))
        return false;
    claim->none = take_phrase(cursor, format->none);
    if (claim->none)
        return true;
    if (format->form == ANSWER_SOLUTIONS) {
        claim->count = next_word(cursor);
        return is_number(claim->count) ||
               BAD_INPUT(cursor, claim->count.text, "expected a count, but found %s",
                         quote(claim->count).text);
    }
    if (format->form == ANSWER_SEQUENCE)
        return begin_solution(claim, arena, problem->system)
                   ? read_sequence(claim, cursor, problem->system)
                   : out_of_memory(cursor->error);
    if (format->form != ANSWER_GRID && !read_cost(claim, cursor, problem->system))
        return false;
    bool is_bare = format->form == ANSWER_MOVES && !has_more_moves(*cursor, problem);
    if (is_bare && !is_general(problem->kind) && claim->cost)
        return BAD_INPUT(cursor, cursor->at, "this judge wants the moves after the count");
    if (format->form != ANSWER_GRID && (format->form != ANSWER_MOVES || is_bare))
        return true;
    if (!begin_solution(claim, arena, problem->system))
        return out_of_memory(cursor->error);
    return format->form == ANSWER_GRID ? read_presses(claim, arena, cursor, problem->system)
                                       : read_moves(claim, cursor, problem);
}
