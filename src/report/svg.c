#include "report/svg.h"

#include "problem/drawing.h"
#include "problem/names.h"
#include "text/escape.h"

#include <inttypes.h>

enum { PITCH = 48, GAP = 4, MARGIN = 12, CAPTION = 32, NARROWEST = 4 * PITCH };

/* Light against dark, and a shape for each mark, so that nothing rests on colour. */
static const char style[] = "<style>.on{fill:#ffc94d}.off{fill:#2b3648}.any{fill:#9aa5b5}"
                            ".press{fill:#fff;stroke:#10151f;stroke-width:3}"
                            ".witness{fill:none;stroke:#e5484d;stroke-width:5;stroke-linecap:round}"
                            "text{font:16px sans-serif;fill:#10151f;text-anchor:middle}</style>\n";

static void put_caption(struct writer *out, const struct system *system,
                        const flipopt_result *result)
{
    uint64_t moves = press_count(result);
    if (!has_solution(result)) {
        put_text(out, status_name(result->status));
        return;
    }
    put(out, "%" PRIu64 " move%s", moves, plural(moves));
    if (system->weighted)
        put(out, ", cost %s", cost_text(system, result->cost).text);
    put_text(out, is_proved(result) ? ", optimal" : ", unproved");
}

/* The colour runs from dark through the hues. The state is written too, and a count beside it. */
static void put_counted_cell(struct writer *out, const flipopt_problem *problem,
                             const flipopt_result *result, uint32_t cell, uint32_t x, uint32_t y)
{
    const struct system *system = problem->system;
    uint32_t state = cell_state(system, sides_of(problem), cell), half = (PITCH - GAP) / 2;
    int32_t count = amount_at(has_solution(result) ? answer_of(result) : witness_of(result), cell);
    put(out,
        "<rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"%u\" rx=\"7\" "
        "fill=\"hsl(%u,%u%%,78%%)\"/>\n",
        x - half, y - half, 2 * half, 2 * half,
        (42 + 360 * (state + system->states - 2) / (system->states - 1)) % 360, state ? 90 : 0);
    put(out, "<text x=\"%u\" y=\"%u\">", x - (count ? 7 : 0), y + (count ? 14 : 6));
    put_markup_text(out, cell_symbol(system, sides_of(problem), cell));
    put_text(out, "</text>\n");
    if (count)
        put(out,
            "<circle class=\"press\" cx=\"%u\" cy=\"%u\" r=\"11\"/>\n"
            "<text x=\"%u\" y=\"%u\" style=\"font-size:%upx\">%d</text>\n",
            x + 10, y - 10, x + 10, y - 5, abs(count) < 10 ? 14U : 9U, count);
}

static void put_cell(struct writer *out, const flipopt_problem *problem,
                     const flipopt_result *result, uint32_t cell, uint32_t left)
{
    const struct system *system = problem->system;
    uint32_t x = left + cell % system->board.width * PITCH + PITCH / 2;
    uint32_t y = MARGIN + cell / system->board.width * PITCH + PITCH / 2, half = (PITCH - GAP) / 2;
    if (is_hole(system, cell))
        return;
    if (has_counts(system)) {
        put_counted_cell(out, problem, result, cell, x, y);
        return;
    }
    put(out, "<rect class=\"%s\" x=\"%u\" y=\"%u\" width=\"%u\" height=\"%u\" rx=\"7\"/>\n",
        bits_get(system->board.ignored, cell)         ? "any"
        : cell_state(system, sides_of(problem), cell) ? "on"
                                                      : "off",
        x - half, y - half, 2 * half, 2 * half);
    if (flipopt_result_has_move(result, cell))
        put(out, "<circle class=\"press\" cx=\"%u\" cy=\"%u\" r=\"10\"/>\n", x, y);
    if (flipopt_result_in_witness(result, cell))
        put(out, "<path class=\"witness\" d=\"M%u %ul20 20m0-20l-20 20\"/>\n", x - 10, y - 10);
}

void put_svg(struct writer *out, const flipopt_problem *problem, const flipopt_result *result)
{
    const struct system *system = problem->system;
    uint32_t board_width = system->board.width * PITCH,
             width = MAX(board_width, NARROWEST) + 2 * MARGIN;
    uint32_t height = system->board.height * PITCH + 2 * MARGIN + CAPTION;
    put(out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" viewBox=\"0 0 %u "
        "%u\" "
        "role=\"img\">\n<title>",
        width, height, width, height);
    put_markup_text(out, problem->name ? problem->name : problem->file);
    put(out, "</title>\n%s<rect width=\"%u\" height=\"%u\" rx=\"12\" fill=\"#f4f6f9\"/>\n", style,
        width, height);
    for (uint32_t cell = 0; cell < system->cells; cell++)
        put_cell(out, problem, result, cell, (width - board_width) / 2);
    put(out, "<text x=\"%u\" y=\"%u\">", width / 2, height - MARGIN - 6);
    put_caption(out, system, result);
    put_text(out, "</text>\n</svg>\n");
}
