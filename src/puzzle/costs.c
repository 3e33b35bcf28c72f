#include "puzzle/costs.h"

#include "base/decimal.h"
#include "problem/names.h"
#include "puzzle/notation.h"

#include <math.h>

enum { PROBABILITY_DECIMALS = 4, MOST_ROUNDED_DECIMALS = 15 };

/* `decimals` is UNSET if the weight is to be taken exactly. */
static bool parse_weight(struct cursor *cursor, struct token token, int decimals,
                         struct decimal *weight)
{
    if (decimals == UNSET ? decimal_parse(token.text, token.length, weight)
                          : decimal_parse_rounded(token.text, token.length, decimals, weight))
        return true;
    bool could_be_rounded = decimal_parse_rounded(token.text, token.length, 0, weight);
    return BAD_INPUT(cursor, token.text,
                     "%s is not a number that can be taken exactly in 18 digits%s",
                     quote(token).text, could_be_rounded ? "; --decimals=6 would round it" : "");
}

/* A probability is rounded anyway, so it may have any number of digits. */
static bool parse_probability(struct cursor *cursor, struct token token, int decimals,
                              struct decimal *weight)
{
    double p = 0;
    if (!decimal_approximate(token.text, token.length, &p) || !(p > 0 && p < 1))
        return BAD_INPUT(cursor, token.text,
                         "expected a probability above 0 and below 1, but found %s",
                         quote(token).text);
    weight->decimals = decimals == UNSET ? PROBABILITY_DECIMALS : decimals;
    weight->units = llround((log1p(-p) - log(p)) * pow(10, weight->decimals));
    return true;
}

/* `finest` is the first cost with the most decimals, which sets the unit for all. */
static bool rescale_costs(struct system *system, struct cursor *cursor,
                          const struct decimal *weights, struct token finest)
{
    system->weighted = true;
    for (uint32_t move = 0; move < system->moves; move++)
        if (!decimal_rescale(weights[move], system->decimals, &system->costs[move]))
            system->costs[move] = INT64_MAX;
    if (system_check_costs(system, cursor->error))
        return true;
    if (system->decimals)
        return BAD_INPUT(cursor, finest.text,
                         "%s has %d decimals, and in that unit the costs add up to more than 2^60; "
                         "round them with --decimals=N",
                         quote(finest).text, system->decimals);
    error_locate(cursor->error, cursor->file, 0, 0);
    return false;
}

static bool read_costs(struct system *system, struct cursor *cursor, struct decimal *weights,
                       bool are_probabilities, int decimals)
{
    struct token finest = {0};
    const char *what = are_probabilities ? "probabilities" : "weights";
    struct cursor ahead = *cursor;
    size_t in_line = count_words_in_line(&ahead);
    if (in_line > 1 && in_line == system->board.height && in_line != system->board.width &&
        system->board.width > 1)
        return BAD_INPUT(cursor, peek_word(*cursor).text,
                         "this row has %zu %s, but the board has %u columns", in_line, what,
                         system->board.width);
    for (uint32_t move = 0; move < system->moves; move++) {
        struct token token = next_word(cursor);
        if (!token.length)
            return BAD_INPUT(cursor, token.text, "expected %u %s, one for each move, but found %u",
                             system->moves, what, move);
        if (is_hole(system, move) && token_is(token, "_"))
            continue;
        if (!(are_probabilities ? parse_probability : parse_weight)(cursor, token, decimals,
                                                                    &weights[move]))
            return false;
        finest = weights[move].decimals > system->decimals ? token : finest;
        system->decimals = MAX(system->decimals, weights[move].decimals);
    }
    if (!at_end(cursor))
        return BAD_INPUT(cursor, cursor->at,
                         "there are more %s than the %u moves; decimals need a point, not a comma",
                         what, system->moves);
    return rescale_costs(system, cursor, weights, finest);
}

static bool apply_costs(struct system *system, struct arena *arena, const flipopt_options *options,
                        flipopt_error *error)
{
    const char *path = options->weights ? options->weights : options->probabilities;
    struct token decimals = {options->decimals, options->decimals ? strlen(options->decimals) : 0};
    if (decimals.text && (!is_number(decimals) || number_of(decimals) > MOST_ROUNDED_DECIMALS))
        return BAD_USAGE(error, "--decimals needs a whole number from 0 to %d, not %s",
                         MOST_ROUNDED_DECIMALS, quote(decimals).text);
    if (!path)
        return !decimals.text || BAD_USAGE(error, "--decimals needs --weights or --probabilities");
    if (options->weights && options->probabilities)
        return BAD_USAGE(error, "give --weights or --probabilities, not both");
    struct cursor cursor;
    struct decimal *weights = NEW(arena, struct decimal, system->moves);
    if (!weights)
        return out_of_memory(error);
    return cursor_open(&cursor, arena, path, options, error) &&
           read_notation(&cursor, arena, &(struct notation){.is_flat = !has_board(system)}) &&
           read_costs(system, &cursor, weights, !options->weights,
                      decimals.text ? (int)number_of(decimals) : UNSET);
}

static uint32_t find_place(const struct system *system, struct token name)
{
    size_t cut = strcspn(name.text, "cC");
    if (!has_board(system) || (name.text[0] | 0x20) != 'r' || cut >= name.length)
        return NONE;
    struct token row = {name.text + 1, cut - 1},
                 column = {name.text + cut + 1, name.length - cut - 1};
    if (!is_number(row) || !is_number(column) || number_of(row) - 1 >= system->board.height ||
        number_of(column) - 1 >= system->board.width)
        return NONE;
    return (uint32_t)((number_of(row) - 1) * system->board.width + number_of(column) - 1);
}

uint32_t find_move(const struct system *system, struct token name)
{
    uint32_t named = name.length > MOST_NAME_BYTES
                         ? NONE
                         : table_find(&system->moves_by_name,
                                      folded_name(name.text, name.length).text, name.length);
    if (named != NONE)
        return named;
    if (!is_number(name))
        return find_place(system, name);
    return number_of(name) - 1 < system->moves ? (uint32_t)number_of(name) - 1 : NONE;
}

struct pinning {
    const struct system *system;
    struct arena *arena;
    LIST(struct pin) pins;
    word *listed[2]; /* as forbidden, and as forced */
};

static bool add_pins(struct pinning *pinning, const char *list, bool forced, flipopt_error *error)
{
    const char *option = forced ? "force" : "forbid";
    while (list && *(list += strspn(list, ", "))) {
        struct token name = {list, strcspn(list, ",")};
        list += name.length;
        while (name.text[name.length - 1] == ' ')
            name.length--;
        uint32_t move = find_move(pinning->system, name);
        if (move == NONE || is_hole(pinning->system, move))
            return BAD_USAGE(error, "--%s: there is no move %s; list moves like this: %s,%s",
                             option, quote(name).text, move_name(pinning->system, 0).text,
                             move_name(pinning->system, pinning->system->moves - 1).text);
        if (bits_get(pinning->listed[forced], move) || bits_get(pinning->listed[!forced], move))
            return BAD_USAGE(error, "the move %s is %s", quote(name).text,
                             bits_get(pinning->listed[forced], move) ? "listed twice"
                                                                     : "both forced and forbidden");
        bits_flip(pinning->listed[forced], move);
        PUSH(pinning->arena, pinning->pins, (struct pin){move, forced});
    }
    return true;
}

bool apply_costs_and_pins(struct system *system, const flipopt_options *options,
                          flipopt_error *error)
{
    struct arena arena = {0};
    struct pinning pinning = {
        .system = system,
        .arena = &arena,
        .listed = {bits_new(&arena, system->moves), bits_new(&arena, system->moves)}};
    bool ok = (!arena.failed || out_of_memory(error)) &&
              apply_costs(system, &arena, options, error) &&
              add_pins(&pinning, options->forbid, false, error) &&
              add_pins(&pinning, options->force, true, error);
    if (ok &&
        (arena.failed || (pinning.pins.count && !system_add_pins(system, pinning.pins.items,
                                                                 (uint32_t)pinning.pins.count))))
        ok = out_of_memory(error);
    arena_free(&arena);
    return ok;
}
