/* The output formats of analyze, compare and explain. */
#pragma once

#include "base/choice.h"

enum document_format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_HTML,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_LATEX,
    FORMAT_SVG
};

const struct choice *analysis_choices(size_t index);
const struct choice *comparison_choices(size_t index);
const struct choice *explanation_choices(size_t index);

/* By `name`; if that is NULL, by the output's extension; and else text. */
bool pick_format(choices_fn *choices, const char *name, const char *extension,
                 enum document_format *format, flipopt_error *error);
