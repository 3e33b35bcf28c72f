#include "problem/drawing.h"

#include "base/decimal.h"
#include "problem/counts.h"

uint32_t cell_state(const struct system *system, struct amounts sides, uint32_t cell)
{
    return (uint32_t)wrapped(system->board.goals[cell] - amount_at(sides, cell), system->states);
}

const char *cell_symbol(const struct system *system, struct amounts sides, uint32_t cell)
{
    const struct geometry *board = &system->board;
    if (bits_get(board->holes, cell))
        return "_";
    return bits_get(board->ignored, cell) ? "?" : board->symbols[cell_state(system, sides, cell)];
}

static size_t characters_in(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += (*text & 0xC0) != 0x80;
    return count;
}

static void put_padded(struct writer *out, const char *text, size_t width)
{
    for (size_t used = characters_in(text); used < width; used++)
        put_char(out, ' ');
    put_text(out, text);
}

struct drawing {
    struct writer *out;
    const struct system *system;
    struct amounts sides, marks;
    size_t symbol_width, count_width; /* the widest, so that the columns line up */
};

static void put_cells(const struct drawing *drawing, uint32_t first, uint32_t end)
{
    struct writer *out = drawing->out;
    bool has_brackets = drawing->marks.bits && !drawing->marks.counts;
    for (uint32_t cell = first; cell < end; cell++) {
        bool is_marked = has_brackets && amount_at(drawing->marks, cell);
        put_text(out, is_marked ? "[" : has_brackets ? " " : "");
        put_padded(out, cell_symbol(drawing->system, drawing->sides, cell), drawing->symbol_width);
        put_text(out, is_marked ? "]" : cell + 1 < end ? " " : "");
    }
}

static void put_marks(const struct drawing *drawing, uint32_t first, uint32_t end)
{
    for (uint32_t cell = first; cell < end; cell++) {
        int32_t amount = amount_at(drawing->marks, cell);
        put_padded(drawing->out,
                   is_hole(drawing->system, cell) ? "_"
                   : !amount                      ? "."
                   : drawing->marks.counts        ? decimal_format(amount, 0).text
                                                  : "#",
                   drawing->count_width);
        put_text(drawing->out, cell + 1 < end ? " " : "");
    }
}

void put_board(struct writer *out, const struct system *system, struct amounts sides,
               struct amounts marks, const char *prefix)
{
    const struct geometry *board = &system->board;
    struct drawing drawing = {out, system, sides, marks, 0, 0};
    for (uint32_t state = 0; state < system->states; state++)
        drawing.symbol_width = MAX(drawing.symbol_width, characters_in(board->symbols[state]));
    for (uint32_t cell = 0; marks.counts && cell < system->cells; cell++)
        drawing.count_width =
            MAX(drawing.count_width, strlen(decimal_format(marks.counts[cell], 0).text));
    for (uint32_t first = 0; first < system->cells; first += board->width) {
        put_text(out, prefix);
        if (sides.bits)
            put_cells(&drawing, first, first + board->width);
        put_text(out, sides.bits && marks.counts ? "  |  " : "");
        if (!sides.bits || marks.counts)
            put_marks(&drawing, first, first + board->width);
        put_char(out, '\n');
    }
}
