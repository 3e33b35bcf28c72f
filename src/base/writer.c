#include "base/writer.h"

#include "base/decimal.h"

#include <stdarg.h>
#include <stdio.h>

void writer_init(struct writer *out, flipopt_write_fn *write, void *user)
{
    out->write = write;
    out->user = user;
    out->failed = out->starved = false;
    out->column = 0;
    out->used = 0;
}

bool writer_flush(struct writer *out, flipopt_error *error)
{
    if (out->used && !out->failed && !out->starved)
        out->failed = !out->write(out->user, out->buffer, out->used);
    out->used = 0;
    if (out->starved)
        return out_of_memory(error);
    return !out->failed || FAIL(error, FLIPOPT_ERROR_OUTPUT, "the output could not be written");
}

void put_char(struct writer *out, char c)
{
    if (out->used == sizeof out->buffer)
        writer_flush(out, NULL);
    out->buffer[out->used++] = c;
    out->column = c == '\n' ? 0 : out->column + 1;
}

void put_text(struct writer *out, const char *text)
{
    for (; *text; text++)
        put_char(out, *text);
}

void put_number(struct writer *out, int64_t number)
{
    put_text(out, decimal_format(number, 0).text);
}

void put(struct writer *out, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    out->failed |= length < 0 || (size_t)length >= sizeof text;
    put_text(out, text);
}
