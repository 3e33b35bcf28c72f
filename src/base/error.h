/* Errors are values. A function that takes a `flipopt_error *` fills it exactly when it fails.
 * One that can fail and takes none fails only for lack of memory. */
#pragma once

#include "base/common.h"
#include "flipopt.h"

/* Does nothing if `error` is NULL. */
PRINTF_LIKE(3)
void error_set(flipopt_error *error, flipopt_error_code code, const char *format, ...);

/* Puts context in front of the message, such as "case 2: ". */
PRINTF_LIKE(2) void error_prefix(flipopt_error *error, const char *format, ...);

/* Puts a likely cure behind the message. */
void error_advise(flipopt_error *error, const char *advice);

/* The message as it was first set, without any context. */
const char *error_cause(const flipopt_error *error);

/* Puts "file:line:column: " in front of the message. A line or column of 0 is left out. */
void error_locate(flipopt_error *error, const char *file, size_t line, size_t column);

/* Macros, so that readers and analysers both see the `false`. */
#define FAIL(error, code, ...) (error_set(error, code, __VA_ARGS__), false)
#define REFUSE(error, ...) FAIL(error, FLIPOPT_ERROR_REFUSED, __VA_ARGS__)
#define BAD_USAGE(error, ...) FAIL(error, FLIPOPT_ERROR_USAGE, __VA_ARGS__)

static inline bool out_of_memory(flipopt_error *error)
{
    return FAIL(error, FLIPOPT_ERROR_MEMORY, "out of memory");
}

static inline bool fail_stopped(flipopt_error *error)
{
    return FAIL(error, FLIPOPT_ERROR_CANCELLED, "stopped before the end");
}

/* For the public functions: an argument that must not be NULL. */
#define IS_GIVEN(argument, error)                                                                  \
    ((argument) || BAD_USAGE(error, "%s: '%s' must not be NULL", __func__, #argument))

/* Hands on an error that was caught in `cause`. */
static inline bool fail_with(flipopt_error *error, const flipopt_error *cause)
{
    if (error)
        *error = *cause;
    return false;
}

/* Fails with "subject: " and the system's words for an errno value. */
bool fail_system(flipopt_error *error, flipopt_error_code code, const char *subject, int number);
