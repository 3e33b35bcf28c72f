#include "report/text.h"

#include <string.h>

/* 0 if no valid character starts here. */
static size_t utf8_length(const unsigned char *at)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*at < 0xC0)
        return *at < 0x80;
    size_t length = *at >= 0xF0 ? 4 : *at >= 0xE0 ? 3 : 2;
    uint32_t value = *at & 0xFFU >> length;
    for (size_t i = 1; i < length; i++) {
        if (at[i] >> 6 != 2)
            return 0;
        value = value << 6 | (at[i] & 0x3FU);
    }
    bool is_character =
        value <= 0x10FFFF && value >> 11 != 0xD800 >> 11 && value >> 1 != 0xFFFE >> 1;
    return value >= least[length] && is_character ? length : 0;
}

void put_utf8(struct writer *out, const char **text)
{
    size_t length = utf8_length((const unsigned char *)*text);
    if (!length) {
        put_text(out, "\xEF\xBF\xBD");
        ++*text;
    }
    while (length--)
        put_char(out, *(*text)++);
}

void put_markup_text(struct writer *out, const char *text)
{
    while (*text) {
        bool is_control = (unsigned char)*text < ' '; /* XML has no way to write most of these */
        if (is_control || strchr("&<>\"'", *text)) {
            put(out, "&#%d;", is_control ? ' ' : *text);
            text++;
        } else {
            put_utf8(out, &text);
        }
    }
}

void put_csv_text(struct writer *out, const char *text)
{
    bool is_formula = *text && strchr("=+-@\t\r", *text),
         quoted = is_formula || strpbrk(text, "\",;\r\n");
    put_text(out, is_formula ? "\"'" : quoted ? "\"" : "");
    while (*text) {
        put_text(out, *text == '"' ? "\"" : "");
        put_utf8(out, &text);
    }
    put_text(out, quoted ? "\"" : "");
}

void put_markdown_text(struct writer *out, const char *text)
{
    while (*text) {
        put_text(out, strchr("\\`*_[]|", *text) ? "\\" : "");
        if ((unsigned char)*text < ' ' || strchr("&<>", *text))
            put(out, "&#%d;", *text++);
        else
            put_utf8(out, &text);
    }
}
