#include "puzzle/board.h"

#include "base/decimal.h"
#include "puzzle/cells.h"

#include <math.h>
#include <sys/stat.h>

static const struct {
    struct choice choice;
    uint32_t side;
    const char *cells;
} rules[] = {
    {{"plus", "the cell and its four neighbours (default)"}, 3, "010111010"},
    {{"x", "the cell and its diagonal neighbours"}, 3, "101010101"},
    {{"king", "the cell and all eight neighbours"}, 3, "111111111"},
    {{"row-column", "the cell's whole row and column"}, 0, ""},
    {{"knight", "the cell and those a knight's move away"}, 5, "0101010001001001000101010"},
};

const struct choice *rule_choices(size_t index)
{
    return index < COUNT_OF(rules) ? &rules[index].choice : NULL;
}

const struct choice *target_choices(size_t index)
{
    static const struct choice targets[] = {
        [TARGET_OFF] = {"off", "all cells off (default)"},
        [TARGET_ON] = {"on", "all cells on"},
        [TARGET_EITHER] = {"either", "all cells alike"},
    };
    return index < COUNT_OF(targets) ? &targets[index] : NULL;
}

static bool is_typed_drawing(const char *value, const struct alphabet *alphabet)
{
    size_t cells = 0;
    while (*value) {
        if (take_cell(alphabet, &value))
            cells++;
        else if (!is_one_of(*value++, DIGITS " \t\n,;|/[]"))
            return false;
    }
    return cells > 0;
}

/* Reads the value of an option that is none of its names. */
static bool read_drawing(struct cursor *cursor, struct cells *cells, choices_fn *choices,
                         const char *value, const flipopt_options *options, flipopt_error *error)
{
    bool is_rule = choices == rule_choices;
    struct stat file = {0};
    bool exists = strcmp(value, "-") == 0 || stat(value, &file) == 0;
    int index;
    count_up_to(&cells->alphabet, (uint32_t)options->states);
    if (!name_symbols(&cells->alphabet, options->cells, true, error))
        return false;
    bool is_typed = (!exists || S_ISDIR(file.st_mode)) && is_typed_drawing(value, &cells->alphabet);
    if (!is_typed && !exists && !strpbrk(value, "./")) {
        choose(choices, is_rule ? "rule" : "target", value, &index, error); /* for its advice */
        return false;
    }
    if (!(is_typed
              ? cursor_on_value(cursor, cells->arena, is_rule ? "<rule>" : "<target>", value, error)
              : cursor_open(cursor, cells->arena, value, options, error)))
        return false;
    return begin_cells(cursor, cells, false) && read_board(cursor, cells, true) &&
           expect_end(cursor);
}

static bool read_stencil(struct stencil *stencil, struct arena *arena,
                         const flipopt_options *options, flipopt_error *error)
{
    struct cursor cursor;
    struct cells cells = {.arena = arena, .alphabet = digit_alphabet("")};
    if (!read_drawing(&cursor, &cells, rule_choices, options->rule, options, error))
        return false;
    if (cells.height % 2 == 0 || cells.width % 2 == 0)
        return BAD_INPUT(&cursor, cells.start,
                         "a stencil needs odd sides to have a centre, not %ux%u", cells.height,
                         cells.width);
    if (options->size && cells.height == 1 && cells.width > 1 &&
        (uint32_t)pow(floor(sqrt(cells.width)), 2) == cells.width)
        return BAD_INPUT(&cursor, cells.start,
                         "this stencil may be one row or a flattened square; put / between its "
                         "rows, or add a row of 0 above and below");
    uint8_t *factors = NEW(arena, uint8_t, cells.list.count);
    for (size_t i = 0; factors && i < cells.list.count; i++)
        factors[i] = (uint8_t)state_at(&cells, i);
    *stencil = (struct stencil){"stencil", cells.height, cells.width, factors};
    return factors || out_of_memory(error);
}

static bool name_stencil(struct stencil *stencil, struct arena *arena, int rule,
                         flipopt_error *error)
{
    uint32_t side = rules[rule].side;
    uint8_t *factors = NEW(arena, uint8_t, (size_t)side * side);
    for (uint32_t i = 0; factors && i < side * side; i++)
        factors[i] = rules[rule].cells[i] == '1';
    *stencil = (struct stencil){rules[rule].choice.name, side, side, factors};
    return factors || out_of_memory(error);
}

bool plan_board(struct board_plan *plan, struct arena *arena, const flipopt_options *options,
                flipopt_error *error)
{
    int rule_index = options->rule ? choice_find(rule_choices, options->rule) : 0,
        target_index = options->target ? choice_find(target_choices, options->target) : 0;
    if (!(rule_index >= 0 ? name_stencil(&plan->stencil, arena, rule_index, error)
                          : read_stencil(&plan->stencil, arena, options, error)))
        return false;
    for (uint32_t state = 0;
         options->target && plan->alphabet.is_named && state < plan->alphabet.states; state++)
        if (plan->alphabet.states > 2 &&
            strcmp(options->target, plan->alphabet.symbols[state]) == 0)
            target_index = -1; /* the user's own "on" */
    plan->target = target_index >= 0 ? (unsigned)target_index : TARGET_DRAWN;
    if (plan->target != TARGET_DRAWN)
        return true;
    struct cursor cursor;
    struct cells cells = {.arena = arena, .alphabet = digit_alphabet("_?")};
    bool ok = read_drawing(&cursor, &cells, target_choices, options->target, options, error);
    plan->target_height = cells.height;
    plan->target_width = cells.width;
    plan->target_cells = cells.list.items;
    return ok;
}

struct offset {
    int64_t down, right;
    uint8_t factor;
};

struct wiring {
    const struct geometry *board;
    struct sparse_builder columns;
    LIST(struct offset) offsets;
    bool is_whole; /* no cell is a hole or ignored */
};

/* NONE if no equation is about it. */
static uint32_t cell_at(const struct geometry *board, int64_t row, int64_t column)
{
    int64_t height = board->height, width = board->width;
    ASSERT(height && width);
    if (row < 0 || row >= height || column < 0 || column >= width) {
        if (!board->wrap)
            return NONE;
        row = (row % height + height) % height;
        column = (column % width + width) % width;
    }
    uint32_t cell = (uint32_t)(row * width + column);
    return bits_get(board->holes, cell) || bits_get(board->ignored, cell) ? NONE : cell;
}

static void toggle(struct wiring *wiring, int64_t row, int64_t column)
{
    uint32_t cell = cell_at(wiring->board, row, column);
    if (cell != NONE)
        builder_add(&wiring->columns, cell);
}

/* A refrigerator has hundreds of entries a move, and there is room for them all. */
static void wire_cross(struct wiring *wiring, uint32_t row, uint32_t column)
{
    uint32_t height = wiring->board->height, width = wiring->board->width;
    uint32_t *next = wiring->columns.entries.items + wiring->columns.entries.count;
    for (uint32_t r = 0; r < row; r++)
        *next++ = r * width + column;
    for (uint32_t c = 0; c < width; c++)
        *next++ = row * width + c;
    for (uint32_t r = row + 1; r < height; r++)
        *next++ = r * width + column;
    wiring->columns.entries.count += height + width - 1;
    builder_end_line(&wiring->columns);
}

static void wire_press(struct wiring *wiring, const struct stencil *stencil, uint32_t row,
                       uint32_t column)
{
    const struct geometry *board = wiring->board;
    if (bits_get(board->holes, row * board->width + column)) {
        builder_add(&wiring->columns, row * board->width + column);
    } else if (stencil->width) {
        for (size_t i = 0; i < wiring->offsets.count; i++)
            toggle(wiring, row + wiring->offsets.items[i].down,
                   column + wiring->offsets.items[i].right);
    } else if (wiring->is_whole) {
        wire_cross(wiring, row, column);
        return;
    } else {
        for (uint32_t r = 0; r < board->height; r++)
            for (uint32_t c = r == row ? 0 : column; c < (r == row ? board->width : column + 1);
                 c++)
                toggle(wiring, r, c);
    }
    builder_end_tidy_line(&wiring->columns, REPEATS_COUNT_ONCE);
}

/* Then a toggles b exactly when b toggles a. */
static bool is_symmetric(const struct stencil *stencil)
{
    uint32_t size = stencil->height * stencil->width;
    for (uint32_t i = 0; i < size / 2; i++)
        if (stencil->factors[i] != stencil->factors[size - 1 - i])
            return false;
    return true;
}

/* A cell that a press reaches twice gets the greater factor. */
static void weigh_entries(struct system *system, const struct wiring *wiring)
{
    const struct geometry *board = &system->board;
    uint8_t *factors = NEW(&system->arena, uint8_t, sparse_ones(&system->columns));
    uint8_t *by_cell = NEW(&system->arena, uint8_t, system->columns.width);
    for (uint32_t move = 0; !system->arena.failed && move < system_columns(system); move++) {
        bool is_press = move < system->moves && !bits_get(board->holes, move);
        for (size_t i = 0; is_press && i < wiring->offsets.count; i++) {
            struct offset offset = wiring->offsets.items[i];
            uint32_t cell = cell_at(board, move / board->width + offset.down,
                                    move % board->width + offset.right);
            if (cell != NONE)
                by_cell[cell] = MAX(by_cell[cell], offset.factor);
        }
        FOR_COLUMN (place, system, move) {
            factors[place] = MAX(by_cell[system->columns.entries[place]], 1);
            by_cell[system->columns.entries[place]] = 0;
        }
    }
    system->factors = factors;
}

static bool wire_board(struct system *system, const struct board_plan *plan, size_t entries)
{
    const struct geometry *board = &system->board;
    const struct stencil *stencil = &plan->stencil;
    struct wiring wiring = {.board = board,
                            .columns.arena = &system->arena,
                            .is_whole = !bits_any(board->holes, system->moves) &&
                                        !bits_any(board->ignored, system->moves)};
    bool has_factors = false;
    for (uint32_t i = 0; i < stencil->height * stencil->width; i++) {
        has_factors |= stencil->factors[i] > 1;
        if (stencil->factors[i])
            PUSH(&system->arena, wiring.offsets,
                 (struct offset){(int64_t)(i / stencil->width) - stencil->height / 2,
                                 (int64_t)(i % stencil->width) - stencil->width / 2,
                                 stencil->factors[i]});
    }
    if (!RESERVE(&system->arena, wiring.columns.entries, entries + system->moves))
        return false;
    expect_filled(wiring.columns.entries.items, entries * sizeof(uint32_t));
    for (uint32_t row = 0; row < board->height; row++)
        for (uint32_t column = 0; column < board->width; column++)
            wire_press(&wiring, stencil, row, column);
    if (plan->target == TARGET_EITHER && bits_count(board->holes, system->moves) < system->moves) {
        for (uint32_t row = 0; row < board->height; row++)
            for (uint32_t column = 0; column < board->width; column++)
                toggle(&wiring, row, column);
        builder_end_line(&wiring.columns);
    }
    if (!builder_finish(&wiring.columns, system->moves, &system->columns))
        return false;
    if (has_factors)
        weigh_entries(system, &wiring);
    if (is_symmetric(stencil) && plan->target != TARGET_EITHER &&
        !bits_any(board->ignored, system->moves))
        system->rows = system->columns;
    return system_finish(system);
}

static bool draw_target(struct geometry *board, const struct board_plan *plan, flipopt_error *error)
{
    bool is_flattened =
        plan->target_height == 1 && plan->target_width == board->height * board->width;
    bool is_one_state =
        plan->target_height * plan->target_width == 1 && plan->target_cells[0] >= CELL_OFF;
    if (plan->target == TARGET_DRAWN && !is_flattened && !is_one_state &&
        (plan->target_height != board->height || plan->target_width != board->width))
        return FAIL(error, FLIPOPT_ERROR_INPUT, "the board is %ux%u, but the target is %ux%u",
                    board->height, board->width, plan->target_height, plan->target_width);
    for (uint32_t cell = 0; plan->target != TARGET_OFF && cell < board->height * board->width;
         cell++) {
        int wanted = plan->target == TARGET_DRAWN ? plan->target_cells[is_one_state ? 0 : cell]
                     : plan->target == TARGET_ON  ? CELL_ON
                                                  : CELL_OFF;
        if (bits_get(board->holes, cell))
            continue;
        if (wanted == CELL_HOLE)
            return FAIL(error, FLIPOPT_ERROR_INPUT,
                        "the target has a hole at r%uc%u, but the board has none",
                        cell / board->width + 1, cell % board->width + 1);
        board->goals[cell] = (uint8_t)MAX(wanted - CELL_OFF, 0);
        bits_flip_if(board->target, cell, wanted == CELL_ON);
        bits_flip_if(board->ignored, cell, wanted == CELL_IGNORED);
    }
    return true;
}

/* `alphabet` may be NULL for digits. */
static const char *const *copy_symbols(struct system *system, const struct alphabet *alphabet)
{
    const char **symbols = NEW(&system->arena, const char *, system->states);
    for (uint32_t state = 0; symbols && state < system->states; state++)
        symbols[state] = arena_text(&system->arena, alphabet && (alphabet->is_named || state < 2)
                                                        ? alphabet->symbols[state]
                                                        : decimal_format(state, 0).text);
    return symbols;
}

struct system *build_board(const struct board_plan *plan, uint32_t height, uint32_t width,
                           const word *holes, flipopt_error *error)
{
    const struct stencil *stencil = &plan->stencil;
    uint64_t cells = (uint64_t)height * width,
             reach = stencil->width ? 0 : (uint64_t)height + width - 1;
    for (uint32_t i = 0; i < stencil->height * stencil->width; i++)
        reach += stencil->factors[i] > 0;
    if (!check_size(cells, cells, 0, error) || !check_size(0, 0, cells * reach, error))
        return NULL;
    struct system *system = system_new();
    if (!system) {
        out_of_memory(error);
        return NULL;
    }
    struct arena *arena = &system->arena;
    system->moves = (uint32_t)cells;
    system->states = plan->alphabet.states;
    system->board =
        (struct geometry){.height = height,
                          .width = width,
                          .rule = stencil->name,
                          .wrap = plan->wrap,
                          .symbols = copy_symbols(system, &plan->alphabet),
                          .holes = holes ? bits_clone(arena, holes, cells) : bits_new(arena, cells),
                          .ignored = bits_new(arena, cells),
                          .goals = NEW(arena, uint8_t, cells),
                          .target = bits_new(arena, cells)};
    if (arena->failed ? out_of_memory(error)
                      : draw_target(&system->board, plan, error) &&
                            (wire_board(system, plan, cells * reach) || out_of_memory(error)))
        return system;
    system_release(system);
    return NULL;
}

void draw_as_board(struct system *system, uint32_t width)
{
    word *none = bits_new(&system->arena, system->moves);
    system->board = (struct geometry){.height = system->moves / width,
                                      .width = width,
                                      .rule = "custom",
                                      .wrap = false,
                                      .symbols = copy_symbols(system, NULL),
                                      .holes = none,
                                      .ignored = none,
                                      .goals = NEW(&system->arena, uint8_t, system->moves),
                                      .target = none};
}
