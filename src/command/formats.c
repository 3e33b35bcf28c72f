#include "command/formats.h"

#include <string.h>

static const struct choice formats[] = {
    [FORMAT_TEXT] = {"text", "for the terminal (default)"},
    [FORMAT_JSON] = {"json", "one object a line"},
    [FORMAT_HTML] = {"html", "one interactive page that needs no network"},
    [FORMAT_CSV] = {"csv", "for a spreadsheet"},
    [FORMAT_MARKDOWN] = {"markdown", "for a document or a handout"},
    [FORMAT_LATEX] = {"latex", "the table, for slides"},
    [FORMAT_SVG] = {"svg", "the chart, for slides"},
};

const struct choice *analysis_choices(size_t index)
{
    return index <= FORMAT_JSON ? &formats[index] : NULL;
}

const struct choice *explanation_choices(size_t index)
{
    static const enum document_format own[] = {FORMAT_TEXT, FORMAT_HTML, FORMAT_MARKDOWN};
    return index < COUNT_OF(own) ? &formats[own[index]] : NULL;
}

const struct choice *comparison_choices(size_t index)
{
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}

bool pick_format(choices_fn *choices, const char *name, const char *extension,
                 enum document_format *format, flipopt_error *error)
{
    int index = choice_find(choices, strcmp(extension, "md") == 0    ? "markdown"
                                     : strcmp(extension, "tex") == 0 ? "latex"
                                                                     : extension);
    if (name && !choose(choices, "output format", name, &index, error))
        return false;
    *format = (enum document_format)(choices((size_t)MAX(index, 0)) - formats);
    return true;
}
