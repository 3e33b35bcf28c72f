#include "puzzle/source.h"

#include "problem/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_CHARACTER = 4, END = -1, DROPPED = -2, MILLISECONDS_BETWEEN_LOOKS = 100 };

bool source_open(struct source *source, const char *path, flipopt_error *error)
{
    bool is_standard_input = strcmp(path, "-") == 0;
    *source = (struct source){.name = is_standard_input ? "<stdin>" : path};
    source->at = source->end = source->buffer;
    source->descriptor = is_standard_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    source->owns_descriptor = !is_standard_input && source->descriptor >= 0;
    return source->descriptor >= 0 || fail_system(error, FLIPOPT_ERROR_INPUT, path, errno);
}

void source_from_memory(struct source *source, const char *name, const char *bytes, size_t size)
{
    *source = (struct source){.name = name, .descriptor = -1, .exhausted = true};
    source->at = size ? (const unsigned char *)bytes : source->buffer;
    source->end = source->at + size;
}

void source_close(struct source *source)
{
    if (source->owns_descriptor)
        close(source->descriptor);
    source->owns_descriptor = false;
}

static size_t available(const struct source *source)
{
    return (size_t)(source->end - source->at);
}

/* Reads until so many bytes are at hand or the file ends, and waits for no more than that. */
static bool need(struct source *source, size_t bytes, flipopt_error *error)
{
    while (available(source) < bytes && !source->exhausted) {
        size_t kept = available(source);
        source->at = memmove(source->buffer, source->at, kept);
        source->end = source->at + kept;
        if (stop_requested(source->stop))
            return FAIL(error, FLIPOPT_ERROR_CANCELLED, "stopped before the end of %s",
                        source->name);
        struct pollfd wait = {source->descriptor, POLLIN, 0};
        if (poll(&wait, 1, MILLISECONDS_BETWEEN_LOOKS) <= 0)
            continue;
        ssize_t got = read(source->descriptor, source->buffer + kept, sizeof source->buffer - kept);
        if (got < 0 && errno != EINTR && errno != EAGAIN)
            return fail_system(error, FLIPOPT_ERROR_INPUT, source->name, errno);
        source->end += MAX(got, 0);
        source->exhausted = got == 0;
    }
    return true;
}

/* The mark itself is dropped later, as a space of no width. */
static void detect_encoding(struct source *source)
{
    unsigned first = available(source) > 1 ? source->at[0] : 1,
             second = available(source) > 1 ? source->at[1] : 1;
    if ((first == 0xFF && second == 0xFE) || (first && !second))
        source->encoding = UTF16_LITTLE;
    else if ((first == 0xFE && second == 0xFF) || (!first && second))
        source->encoding = UTF16_BIG;
    else
        source->encoding = UTF8;
}

static int32_t unit_at(const struct source *source, size_t offset)
{
    const unsigned char *at = source->at + offset;
    return source->encoding == UTF16_BIG ? at[0] << 8 | at[1] : at[1] << 8 | at[0];
}

/* Half a character is returned as 0, which is not text. */
static bool decode_utf16(struct source *source, int32_t *character, flipopt_error *error)
{
    *character = 0;
    if (!need(source, 2, error))
        return false;
    int32_t unit = available(source) >= 2 ? unit_at(source, 0) : 0xDC00;
    if (unit >> 11 != 0xD800 >> 11) {
        *character = unit;
        source->at += 2;
        return true;
    }
    if (!need(source, 4, error))
        return false;
    if (unit < 0xDC00 && available(source) >= 4 && unit_at(source, 2) >> 10 == 0xDC00 >> 10) {
        *character = 0x10000 + ((unit - 0xD800) << 10) + (unit_at(source, 2) - 0xDC00);
        source->at += 4;
    }
    return true;
}

/* A byte that is not UTF-8 is taken for Windows-1252. */
static bool decode_utf8(struct source *source, int32_t *character, flipopt_error *error)
{
    static const int32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    int32_t lead = *source->at;
    size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1, taken = 1;
    int32_t value = lead & 0xFF >> (length + 1);
    for (; taken < length; taken++) {
        if (!need(source, taken + 1, error))
            return false;
        if (available(source) == taken || source->at[taken] >> 6 != 2)
            break;
        value = value << 6 | (source->at[taken] & 0x3F);
    }
    bool valid = length > 1 && taken == length && value >= least[length] && value <= 0x10FFFF &&
                 value >> 11 != 0xD800 >> 11;
    *character = valid ? value : lead == 0x96 || lead == 0x97 ? '-' : lead;
    source->at += valid ? length : 1;
    return true;
}

static int32_t simplify(int32_t c)
{
    if (c == 0xFEFF || (c >= 0x200B && c <= 0x200F) || c == 0x2060)
        return DROPPED;
    if (c == '\f' || c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x3000)
        return ' ';
    if ((c >= 0x2010 && c <= 0x2015) || c == 0x2212 || c == 0xFE63)
        return '-';
    return c >= 0xFF01 && c <= 0xFF5E ? c - 0xFF01 + '!' : c;
}

static bool next_character(struct source *source, int32_t *character, flipopt_error *error)
{
    *character = END;
    if (!need(source, source->encoding == ENCODING_UNKNOWN ? 2 : 1, error))
        return false;
    if (!available(source))
        return true;
    if (source->encoding == ENCODING_UNKNOWN)
        detect_encoding(source);
    if (!(source->encoding == UTF8 ? decode_utf8 : decode_utf16)(source, character, error))
        return false;
    bool ends_windows_line = *character == '\n' && source->after_return;
    source->after_return = *character == '\r';
    *character = ends_windows_line ? DROPPED : *character == '\r' ? '\n' : simplify(*character);
    return true;
}

static void append_utf8(text_buffer *text, int32_t c)
{
    int tail = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    text->items[text->count++] = (char)(tail ? (0xF80 >> tail & 0xF0) | c >> 6 * tail : c);
    while (tail--)
        text->items[text->count++] = (char)(0x80 | (c >> 6 * tail & 0x3F));
}

/* How many of the bytes at hand need no decoding. */
static size_t plain_run(const struct source *source)
{
    size_t run = 0, most = MIN(available(source), sizeof source->buffer);
    while (source->encoding == UTF8 && run < most && source->at[run] >= ' ' &&
           source->at[run] <= '~')
        run++;
    return run;
}

static bool refuse_line(const struct source *source, const char *cause, flipopt_error *error)
{
    error_set(error, FLIPOPT_ERROR_INPUT, "%s", cause);
    error_locate(error, source->name, source->lines + 1, 0);
    return false;
}

bool source_read_line(struct source *source, struct arena *arena, text_buffer *text, bool *got_line,
                      flipopt_error *error)
{
    size_t start = text->count;
    for (int32_t character = DROPPED; character != '\n' && character != END;) {
        size_t run = plain_run(source);
        if (text->count + run - start > MOST_LINE_BYTES)
            return refuse_line(source, "the line is longer than the limit of 64 MiB", error);
        if (text->count + run > MOST_FILE_BYTES)
            return refuse_line(source, "the file is larger than the limit of 2 GiB", error);
        if (!RESERVE(arena, *text, run + LONGEST_CHARACTER + 1))
            return out_of_memory(error);
        memcpy(text->items + text->count, source->at, run);
        text->count += run;
        source->at += run;
        source->after_return &= run == 0;
        if (!next_character(source, &character, error))
            return false;
        if ((character >= 0 && character < ' ' && character != '\n' && character != '\t') ||
            character == 0x7F)
            return refuse_line(source, "this is not a text file: it holds a control character",
                               error);
        if (character >= 0 || (character == END && text->count > start))
            append_utf8(text, character == END ? '\n' : character);
    }
    text->items[text->count] = '\0';
    *got_line = text->count > start;
    source->lines += *got_line;
    return true;
}

char *source_read_all(struct source *source, struct arena *arena, flipopt_error *error)
{
    text_buffer text = {0};
    for (bool got_line = true; got_line;)
        if (!source_read_line(source, arena, &text, &got_line, error))
            return NULL;
    return text.items;
}
