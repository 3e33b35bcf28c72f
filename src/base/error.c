#include "base/error.h"

#include "base/ascii.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(flipopt_error *error, flipopt_error_code code, const char *format, ...)
{
    if (!error)
        return;
    flipopt_error fresh = {.code = code}; /* the arguments may point into `error` */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    for (char *at = fresh.message; *at; at++)
        memset(at, '?', control_at(at)); /* a name must not break the line, or steer a terminal */
    *error = fresh;
}

/* One of the reserved fields holds the length of all that stands in front of the cause. */
static size_t context_length(const flipopt_error *error)
{
    size_t length;
    memcpy(&length, error->reserved, sizeof length);
    return length;
}

const char *error_cause(const flipopt_error *error)
{
    return error->message + context_length(error);
}

void error_prefix(flipopt_error *error, const char *format, ...)
{
    if (!error)
        return;
    char prefix[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    size_t length = MIN(context_length(error) + strlen(prefix), sizeof prefix - 1);
    error_set(error, error->code, "%s%s", prefix, error->message);
    memcpy(error->reserved, &length, sizeof length);
}

void error_advise(flipopt_error *error, const char *advice)
{
    size_t length = error ? strlen(error->message) : 0;
    if (error && length + strlen("; ") + strlen(advice) < sizeof error->message)
        snprintf(error->message + length, sizeof error->message - length, "; %s", advice);
}

void error_locate(flipopt_error *error, const char *file, size_t line, size_t column)
{
    enum { LONGEST_FILE = 240 }; /* leaves room for the cause */
    if (!error)
        return;
    char place[48] = "";
    if (column)
        snprintf(place, sizeof place, ":%zu:%zu", line, column);
    else if (line)
        snprintf(place, sizeof place, ":%zu", line);
    size_t length = strlen(file);
    size_t cut = length > LONGEST_FILE ? length - LONGEST_FILE : 0;
    error_prefix(error, "%s%s%s: ", cut ? "..." : "", file + cut, place);
    error->line = line;
    error->column = column;
}

bool fail_system(flipopt_error *error, flipopt_error_code code, const char *subject, int number)
{
    char cause[128];
    if (strerror_r(number, cause, sizeof cause) != 0)
        snprintf(cause, sizeof cause, "system error %d", number);
    error_set(error, code, "%s", cause);
    error_locate(error, subject, 0, 0);
    return false;
}
