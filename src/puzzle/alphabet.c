#include "puzzle/alphabet.h"

#include "text/simplify.h"

static void spell_as(struct alphabet *alphabet, const char *symbols, enum cell cell)
{
    for (; *symbols; symbols++) {
        alphabet->cells[(unsigned char)*symbols] = (uint8_t)cell;
        if (is_letter(*symbols))
            alphabet->cells[*symbols ^ 0x20] = (uint8_t)cell;
    }
}

struct alphabet make_alphabet(const char *off, const char *on, const char *extras)
{
    struct alphabet alphabet = {.symbols = {{*off}, {*on}}};
    spell_as(&alphabet, off, CELL_OFF);
    spell_as(&alphabet, on, CELL_ON);
    spell_as(&alphabet, strchr(extras, '_') ? "_" : "", CELL_HOLE);
    spell_as(&alphabet, strchr(extras, '?') ? "?" : "", CELL_IGNORED);
    return alphabet;
}

struct alphabet digit_alphabet(const char *extras)
{
    return make_alphabet("0.", "1#*", extras);
}

static size_t selector_at(const char *at)
{
    return starts_with(at, EMOJI_SELECTOR) ? strlen(EMOJI_SELECTOR) : 0;
}

/* Takes the next symbol of the option, in the form that a file's text has once it is read. */
static bool take_symbol(char *symbol, const char **at, bool has_commas)
{
    const char *start = *at + (has_commas ? strspn(*at, " ") : 0);
    size_t length = has_commas ? strcspn(start, ",") : character_at(start).length;
    *at = start + length + selector_at(start + length);
    while (has_commas && length && start[length - 1] == ' ')
        length--;
    if (length > MOST_SYMBOL_BYTES)
        return false;
    memcpy(symbol, start, length);
    symbol[length = simplify_text(symbol, length)] = '\0';
    if (length > strlen(EMOJI_SELECTOR) && selector_at(symbol + length - strlen(EMOJI_SELECTOR)))
        symbol[length -= strlen(EMOJI_SELECTOR)] = '\0';
    for (size_t i = 0; i < length; i++)
        if (is_blank(symbol[i]) || (unsigned char)symbol[i] < ' ' || symbol[i] == '\x7F')
            return false;
    return length > 0;
}

bool name_symbols(struct alphabet *alphabet, const char *option, bool keeps_digits,
                  flipopt_error *error)
{
    if (!option)
        return true;
    const char *at = option;
    bool has_commas = strchr(option, ',');
    if (!take_symbol(alphabet->symbols[0], &at, has_commas) || (has_commas && *at++ != ',') ||
        !take_symbol(alphabet->symbols[1], &at, has_commas) || *at ||
        strcmp(alphabet->symbols[0], alphabet->symbols[1]) == 0)
        return BAD_USAGE(error,
                         "--cells needs two symbols, for off and for on, as in --cells=OX or "
                         "--cells=off,on; each has at most %d bytes, and no space, quote or ';'",
                         MOST_SYMBOL_BYTES);
    alphabet->is_named = true;
    for (size_t byte = 0; byte < COUNT_OF(alphabet->cells); byte++)
        if (alphabet->cells[byte] <= CELL_ON &&
            !(keeps_digits && is_digit((char)byte) && !symbols_hold(alphabet, DIGITS)))
            alphabet->cells[byte] = NOT_A_CELL;
    return true;
}

/* The longer symbol wins, and of two that differ only in case, the one with the right case. */
static size_t fit_of(const char *symbol, const char *at)
{
    size_t length = strlen(symbol);
    return starts_with(at, symbol) ? 2 * length + (strncmp(at, symbol, length) == 0) : 0;
}

enum cell take_cell(const struct alphabet *alphabet, const char **at)
{
    size_t off = alphabet->is_named ? fit_of(alphabet->symbols[0], *at) : 0,
           on = alphabet->is_named ? fit_of(alphabet->symbols[1], *at) : 0;
    if (off || on) {
        *at += MAX(off, on) / 2;
        *at += selector_at(*at);
        return on > off ? CELL_ON : CELL_OFF;
    }
    enum cell cell = alphabet->cells[(unsigned char)**at];
    *at += cell != NOT_A_CELL;
    return cell;
}

size_t cells_in_word(const struct alphabet *alphabet, struct token token)
{
    size_t count = 0;
    for (const char *at = token.text; at < token.text + token.length; count++)
        if (!take_cell(alphabet, &at))
            return 0;
    return count;
}

bool symbols_hold(const struct alphabet *alphabet, const char *characters)
{
    return strpbrk(alphabet->symbols[0], characters) || strpbrk(alphabet->symbols[1], characters);
}
