/* An analysis as text and as JSON. */
#include "analysis/analysis.h"

#include "problem/names.h"
#include "report/answer.h"
#include "report/json.h"
#include "report/report.h"

#include <inttypes.h>

enum { SCREEN_WIDTH = 80, LARGEST_DRAWN_SIDE = 39, MOST_NAMES = 12, LONGEST_BAR = 40 };

bool is_drawable(const struct system *system)
{
    return has_board(system) &&
           MAX(system->board.height, system->board.width) <= LARGEST_DRAWN_SIDE;
}

void put_power_of_two(struct writer *out, uint32_t exponent)
{
    if (exponent <= 32)
        put_number(out, (int64_t)bit(exponent));
    else
        put(out, "2^%u", exponent);
}

static void put_names(struct writer *out, const struct system *system, const word *bits,
                      uint32_t count, struct name (*name_of)(const struct system *, uint32_t))
{
    uint32_t shown = 0;
    put_text(out, "  ");
    FOR_ONES (index, bits, count)
        if (shown++ < MOST_NAMES)
            put(out, "%s%s", shown > 1 ? ", " : "", name_of(system, index).text);
    if (shown > MOST_NAMES)
        put(out, " and %u more", shown - MOST_NAMES);
    put_text(out, shown ? "\n" : "none\n");
}

void put_move_set(struct writer *out, const flipopt_problem *problem, const word *moves,
                  bool on_the_board)
{
    const struct system *system = problem->system;
    if (is_drawable(system))
        put_board(out, system, on_the_board ? problem->rhs : NULL, moves, "  ");
    else
        put_names(out, system, moves, system->moves, move_name);
}

static void draw_side_by_side(struct writer *out, const struct analysis *analysis, uint32_t first,
                              uint32_t end)
{
    const struct system *system = analysis->problem->system;
    for (uint32_t row = 0; row < system->board.height; row++) {
        for (uint32_t pattern = first; pattern < end; pattern++) {
            put_text(out, pattern == first ? " " : "   ");
            for (uint32_t cell = row * system->board.width; cell < (row + 1) * system->board.width;
                 cell++)
                put_text(out, is_hole(system, cell)                            ? " _"
                              : matrix_get(&analysis->patterns, pattern, cell) ? " #"
                                                                               : " .");
        }
        put_char(out, '\n');
    }
}

void put_quiet_patterns(struct writer *out, const struct analysis *analysis, uint32_t most)
{
    const struct system *system = analysis->problem->system;
    uint32_t shown = analysis->patterns.words ? MIN(analysis->nullity, most) : 0;
    uint32_t abreast = MAX(SCREEN_WIDTH / (2 * system->board.width + 3), 1);
    for (uint32_t first = 0; is_drawable(system) && first < shown; first += abreast) {
        put_text(out, first ? "\n" : "");
        draw_side_by_side(out, analysis, first, MIN(first + abreast, shown));
    }
    for (uint32_t pattern = 0; !is_drawable(system) && pattern < shown; pattern++)
        put_move_set(out, analysis->problem, matrix_row(&analysis->patterns, pattern), false);
    if (shown < analysis->nullity)
        put(out, "  (%u of the %u are shown)\n", shown, analysis->nullity);
}

void put_spread(struct writer *out, const struct analysis *analysis, size_t most_lines)
{
    size_t lines = MIN(analysis->spread.count, most_lines);
    uint64_t most = 1;
    for (size_t i = 0; i < lines; i++)
        most = MAX(most, analysis->spread.items[i].count);
    put(out, "  %8s %10s\n", "cost", "solutions");
    for (size_t i = 0; i < lines; i++) {
        struct cost_count line = analysis->spread.items[i];
        put(out, "  %8s %10" PRIu64 " ", cost_text(analysis->problem->system, line.cost).text,
            line.count);
        for (uint64_t length = MAX(line.count * MIN(most, LONGEST_BAR) / most, 1); length; length--)
            put_char(out, '#');
        put_char(out, '\n');
    }
    if (lines < analysis->spread.count)
        put(out, "  (and %zu higher costs)\n", analysis->spread.count - lines);
}

void put_witness(struct writer *out, const struct analysis *analysis)
{
    const struct system *system = analysis->problem->system;
    if (is_drawable(system))
        put_board(out, system, analysis->problem->rhs, analysis->witness, "  ");
    if (!is_drawable(system) || system->pin_count)
        put_names(out, system, analysis->witness, system_equations(system), equation_name);
}

void put_analysis_text(struct writer *out, const struct analysis *analysis)
{
    enum { MOST_PATTERNS = 32, MOST_LARGE_PATTERNS = 4, LARGE_SIDE = 20, MOST_LINES = 64 };
    const struct system *system = analysis->problem->system;
    put_case_title(out, analysis->problem);
    put(out, "\nrank       %u\nnullity    %u\nsolvable   ", analysis->rank, analysis->nullity);
    put_text(out, analysis->conditions ? "1 board in " : "every board");
    if (analysis->conditions)
        put_power_of_two(out, analysis->conditions);
    put_text(out, "\nsolutions  ");
    if (analysis->solvable)
        put_power_of_two(out, analysis->free_bits);
    put_text(out, !analysis->solvable       ? "0\n"
                  : has_hidden_move(system) ? ", to either colour\n"
                                            : "\n");
    if (analysis->nullity) {
        put_text(out, "\nQuiet patterns, which change nothing:\n");
        put_quiet_patterns(out, analysis,
                           is_drawable(system) && system->board.width >= LARGE_SIDE
                               ? MOST_LARGE_PATTERNS
                               : MOST_PATTERNS);
    }
    if (!analysis->solvable) {
        put(out, "\nThe witness: no %s changes the parity of these cells, and it is wrong.\n",
            open_move_noun(system));
        put_witness(out, analysis);
    } else if (analysis->spread.count) {
        put_text(out, "\nSolutions by cost:\n");
        put_spread(out, analysis, MOST_LINES);
    } else {
        put(out, "\nSolutions are counted by cost up to nullity %d and %d different costs.\n",
            MOST_SPREAD_NULLITY, MOST_SPREAD_COSTS);
    }
}

static void put_json_lists(struct writer *out, const struct analysis *analysis)
{
    const struct system *system = analysis->problem->system;
    if (analysis->patterns.words) {
        put_text(out, ",\"quiet_patterns\":[");
        for (uint32_t pattern = 0; pattern < analysis->nullity; pattern++) {
            put_text(out, pattern ? "," : "");
            put_json_indices(out, matrix_row(&analysis->patterns, pattern), system->moves);
        }
        put_char(out, ']');
    }
    for (size_t i = 0; i < analysis->spread.count; i++)
        put(out, "%s{\"cost\":%s,\"solutions\":%" PRIu64 "}", i ? "," : ",\"by_cost\":[",
            cost_text(system, analysis->spread.items[i].cost).text,
            analysis->spread.items[i].count);
    put_text(out, analysis->spread.count ? "]" : "");
    if (!analysis->solvable) {
        put_text(out, ",\"witness\":");
        put_json_indices(out, analysis->witness, system_equations(system));
    }
}

/* The two powers of two are strings, since they outgrow a JSON reader's numbers. */
void put_analysis_json(struct writer *out, const struct analysis *analysis)
{
    const struct system *system = analysis->problem->system;
    struct arena arena = {0};
    const char *boards = power_of_two(&arena, analysis->conditions);
    const char *solutions = analysis->solvable ? power_of_two(&arena, analysis->free_bits) : "0";
    out->starved |= arena.failed;
    if (!arena.failed) {
        put_char(out, '{');
        put_json_case(out, analysis->problem);
        put(out,
            ",\"variables\":%u,\"equations\":%u,\"rank\":%u,\"nullity\":%u,\"solvable_share\":\"1/",
            system->moves, system_equations(system), analysis->rank, analysis->nullity);
        put_text(out, boards);
        put(out, "\",\"solvable\":%s,\"solutions\":", analysis->solvable ? "true" : "false");
        put_json_string(out, solutions);
        put_json_lists(out, analysis);
        put_char(out, '}');
    }
    arena_free(&arena);
}
