/* A puzzle with its own wiring: a line "name: lights" for each button, and the lines "start:" and
 * "target:" for the lights that are on. Names ignore case. */
#include "puzzle/entries.h"

struct names {
    LIST(struct token) typed;
    struct table known;
};

/* A state is one of the lines "start:" and "target:". */
struct panel {
    struct reader *reader;
    struct names buttons, lights;
    struct cursor states[2];
    bool has_state[2];
};

/* The text before the line's colon; empty if there is none. Leaves the cursor behind the colon. */
static struct token take_label(struct cursor *cursor)
{
    struct token label = {cursor->at, strcspn(cursor->at, ":#\n")};
    if (label.text[label.length] != ':')
        return (struct token){label.text, 0};
    cursor->at += label.length + 1;
    while (label.length && strchr(" \t\"", label.text[label.length - 1]))
        label.length--;
    return label;
}

/* Almost any line with a colon reads as a button, so it takes a start or a target. */
static bool looks_like_buttons(const struct kind *kind, struct cursor cursor)
{
    (void)kind;
    for (; !at_end(&cursor); skip_line(&cursor)) {
        struct token label = take_label(&cursor);
        if (token_is(label, "start") || token_is(label, "target"))
            return true;
    }
    return false;
}

/* The index of the name, which is the number of names so far if it is new. */
static bool intern(struct reader *reader, struct names *names, struct token name, uint32_t *index)
{
    if (!accept_name(reader, name))
        return false;
    if (names->typed.count == MOST_MOVES)
        return BAD_INPUT(&reader->cursor, name.text, "there are more names than the limit of %d",
                         MOST_MOVES);
    char *folded = arena_string(&reader->scratch, name.text, name.length);
    if (!folded)
        return false;
    for (char *at = folded; *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at | 0x20 : *at);
    *index = table_intern(&names->known, &reader->scratch, folded, name.length,
                          (uint32_t)names->typed.count);
    if (*index == names->typed.count)
        PUSH(&reader->scratch, names->typed, name);
    else
        arena_release(&reader->scratch, folded);
    return !reader->scratch.failed;
}

static bool read_button(struct panel *panel, struct token name)
{
    struct reader *reader = panel->reader;
    size_t before = panel->buttons.typed.count;
    uint32_t button, light;
    if (!intern(reader, &panel->buttons, name, &button))
        return false;
    if (button < before)
        return BAD_INPUT(&reader->cursor, name.text, "there is already a button %s",
                         quote(name).text);
    while (!at_line_end(&reader->cursor)) {
        struct token token = word_in_line(&reader->cursor);
        if (memchr(token.text, ':', token.length))
            return BAD_INPUT(&reader->cursor, token.text, "each button needs a line of its own");
        if (!intern(reader, &panel->lights, token, &light) ||
            !add_entry(reader, button, light, true, token.text))
            return false;
    }
    return true;
}

static bool read_line(struct panel *panel)
{
    struct cursor *cursor = &panel->reader->cursor;
    struct token name = take_label(cursor);
    if (!name.length)
        return BAD_INPUT(cursor, name.text, "expected a button and its lights, as in 'A: 1 3 4'");
    bool is_target = token_is(name, "target");
    if (!is_target && !token_is(name, "start"))
        return read_button(panel, name);
    if (panel->has_state[is_target])
        return BAD_INPUT(cursor, name.text, "there is already a line %s", quote(name).text);
    panel->has_state[is_target] = true;
    panel->states[is_target] = *cursor;
    skip_line(cursor);
    return true;
}

static bool read_state(struct panel *panel, struct cursor *cursor, word *rhs)
{
    uint32_t lights = (uint32_t)panel->lights.typed.count, light;
    word *on = bits_new(&panel->reader->scratch, lights);
    while (on && !at_line_end(cursor)) {
        struct token name = word_in_line(cursor);
        if (!intern(panel->reader, &panel->lights, name, &light))
            return false;
        if (light == lights)
            return BAD_INPUT(cursor, name.text, "no button touches the light %s", quote(name).text);
        if (bits_get(on, light))
            return BAD_INPUT(cursor, name.text, "the light %s is listed twice", quote(name).text);
        bits_flip(on, light);
        bits_flip(rhs, light);
    }
    return on;
}

static bool read_buttons(struct reader *reader)
{
    struct panel panel = {.reader = reader};
    while (!at_end(&reader->cursor))
        if (!read_line(&panel))
            return false;
    if (!panel.buttons.typed.count)
        return BAD_INPUT(&reader->cursor, reader->cursor.at,
                         "there is no button, such as 'A: 1 3 4'");
    word *rhs = add_matrix_case(
        reader, (struct matrix_plan){.moves = (uint32_t)panel.buttons.typed.count,
                                     .cells = (uint32_t)panel.lights.typed.count,
                                     .repeats = REPEAT_IS_AN_ERROR,
                                     .repeat_error = "this light is listed twice for one button",
                                     .move_names = panel.buttons.typed.items,
                                     .cell_names = panel.lights.typed.items});
    for (size_t i = 0; rhs && i < COUNT_OF(panel.states); i++)
        if (panel.has_state[i] && !read_state(&panel, &panel.states[i], rhs))
            return false;
    return rhs;
}

static void write_buttons(struct writer *out, const flipopt_problem *problem, uint32_t count)
{
    (void)count;
    const struct system *system = problem->system;
    for (uint32_t move = 0; move < system->moves; move++) {
        put(out, "b%u:", move + 1);
        put_entries(out, &system->columns, move, 1, " ", " ");
        put_char(out, '\n');
    }
    put_text(out, "start:");
    FOR_ONES (light, problem->rhs, system->cells)
        put(out, " %u", light + 1);
    put_char(out, '\n');
}

const struct kind buttons_kind = {
    .choice = {"buttons", "named buttons, and the lights that each toggles"},
    .answer = {.form = ANSWER_MOVES, .none = "inf"},
    .takes = TAKES_COSTS,
    .wiring = WIRING_ANY,
    .height = 6,
    .width = 8,
    .example = {.text = "lever: red blue\nknob: blue\npedal: green\nstart: red\ntarget: green\n",
                .answer = "3\nlever\nknob\npedal\n"},
    .looks = looks_like_buttons,
    .read = read_buttons,
    .write = write_buttons,
};
