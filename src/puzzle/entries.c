#include "puzzle/entries.h"

#include "problem/names.h"

bool add_entry(struct reader *reader, uint32_t move, uint32_t cell, bool odd, const char *place)
{
    if (reader->entries.count == MOST_ENTRIES)
        return BAD_INPUT(&reader->cursor, place,
                         "there are more matrix entries than the limit of %d", MOST_ENTRIES);
    PUSH(&reader->scratch, reader->entries,
         (struct keyed){(int64_t)move << 32 | cell,
                        (uint64_t)(place - reader->cursor.text) << 1 | odd});
    return !reader->scratch.failed;
}

/* The key is the shape, and then the ones of the matrix by move and cell. Returns its length. */
static size_t settle_entries(struct reader *reader, const struct matrix_plan *plan, word *key)
{
    const struct keyed *entries = reader->entries.items;
    size_t words = 0;
    key[words++] = (word)plan->moves << 32 | plan->cells;
    key[words++] = plan->board_width;
    sort_keyed(reader->entries.items, reader->entries.count);
    for (size_t i = 0; i < reader->entries.count; i++) {
        bool repeated = i && entries[i].key == entries[i - 1].key;
        if (repeated && plan->repeats == REPEAT_IS_AN_ERROR)
            return BAD_INPUT(&reader->cursor, entry_place(reader, &entries[i]), "%s",
                             plan->repeat_error);
        if (words > 2 && key[words - 1] == (word)entries[i].key)
            words -= plan->repeats == REPEAT_CANCELS;
        else if (entries[i].index & 1)
            key[words++] = (word)entries[i].key;
    }
    reader->entries.count = 0;
    return words;
}

static char **copy_names(struct arena *arena, const struct token *tokens, uint32_t count)
{
    char **names = tokens ? NEW(arena, char *, count) : NULL;
    for (uint32_t i = 0; names && i < count; i++)
        names[i] = arena_string(arena, tokens[i].text, tokens[i].length);
    return names;
}

static void index_move_names(struct system *system, const struct token *names)
{
    for (uint32_t move = 0; names && move < system->moves; move++) {
        const char *key =
            arena_text(&system->arena, folded_name(names[move].text, names[move].length).text);
        if (key)
            table_intern(&system->moves_by_name, &system->arena, key, names[move].length, move);
    }
}

static bool fill_system(struct system *system, const struct matrix_plan *plan, const word *ones,
                        size_t count)
{
    struct arena *arena = &system->arena;
    struct sparse_builder columns = {.arena = arena};
    for (uint32_t move = 0; move < plan->moves; move++) {
        for (; count && *ones >> 32 == move; count--)
            builder_add(&columns, (uint32_t)*ones++);
        builder_end_line(&columns);
    }
    ASSERT(count == 0);
    for (uint32_t cell = 0; plan->has_either && cell < plan->cells; cell++)
        builder_add(&columns, cell);
    if (plan->has_either && plan->cells)
        builder_end_line(&columns);
    system->moves = plan->moves;
    system->move_names = copy_names(arena, plan->move_names, plan->moves);
    system->cell_names = copy_names(arena, plan->cell_names, plan->cells);
    index_move_names(system, plan->move_names);
    if (plan->board_width)
        draw_as_board(system, plan->board_width);
    return builder_finish(&columns, plan->cells, &system->columns) && system_finish(system);
}

static struct system *finish_matrix(struct reader *reader, struct matrix_plan plan)
{
    word *key = NEW(&reader->scratch, word, reader->entries.count + 2);
    size_t words = key ? settle_entries(reader, &plan, key) : 0;
    struct system *system = words ? known_system(reader, key, words) : NULL;
    if (words && !system) {
        system = system_new();
        if (!system || !fill_system(system, &plan, key + 2, words - 2)) {
            reader->scratch.failed = true;
            system_release(system);
            return NULL;
        }
        system = adopt_system(reader, system, key, words) ? system : NULL;
    }
    arena_release(&reader->scratch, key);
    return system;
}

word *add_matrix_case(struct reader *reader, struct matrix_plan plan)
{
    struct system *system = finish_matrix(reader, plan);
    return system ? add_case(reader, system, NULL) : NULL;
}

bool add_code_entry(struct reader *reader, uint32_t row, uint32_t column, bool odd,
                    const char *place)
{
    bool swap = reader->options->transpose;
    return add_entry(reader, swap ? row : column, swap ? column : row, odd, place);
}

bool add_code(struct reader *reader, uint32_t rows, uint32_t columns)
{
    bool swap = reader->options->transpose;
    return add_matrix_case(reader,
                           (struct matrix_plan){.moves = swap ? rows : columns,
                                                .cells = swap ? columns : rows,
                                                .repeats = REPEAT_IS_AN_ERROR,
                                                .repeat_error = "this entry is given twice"});
}
