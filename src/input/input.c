#include "input/input.h"

#include "input/detect.h"

#include <inttypes.h>

static bool open_syndromes(flipopt_input *input, const flipopt_options *options,
                           flipopt_error *error)
{
    if (!(input->contents.kind->takes & TAKES_SYNDROMES) ||
        (!options->syndrome && options->matrix_only))
        return true;
    if (!options->syndrome)
        return BAD_USAGE(error, "%s: a parity-check matrix needs --syndrome=FILE", input->file);
    input->syndromes = syndromes_open(&input->arena, options, error);
    return input->syndromes;
}

static bool load(flipopt_input *input, struct source *source, const flipopt_options *options,
                 flipopt_error *error)
{
    struct arena scratch = {0};
    struct cursor cursor;
    input->only_case = options->only_case;
    source->name = input->file = as_utf8(&input->arena, source->name);
    source->whole.encoding = options->encoding;
    bool ok = (input->file || out_of_memory(error)) &&
              cursor_read(&cursor, &scratch, source, error) &&
              read_contents(cursor, options, &input->contents);
    arena_free(&scratch);
    return ok && open_syndromes(input, options, error);
}

static flipopt_input *input_new(struct source *source, const flipopt_options *options,
                                flipopt_error *error)
{
    flipopt_options own = borrow_options(options);
    flipopt_error cause;
    flipopt_input *input = NEW_OWNER(flipopt_input);
    bool ok = input ? load(input, source, &own, &cause) : out_of_memory(&cause);
    source_close(source);
    if (ok)
        return input;
    flipopt_input_free(input);
    fail_with(error, &cause);
    return NULL;
}

flipopt_input *flipopt_input_open(const char *path, const flipopt_options *options,
                                  flipopt_error *error)
{
    struct source source;
    return IS_GIVEN(path, error) && source_open(&source, path, error)
               ? input_new(&source, options, error)
               : NULL;
}

flipopt_input *flipopt_input_parse(const char *name, const char *text, size_t size,
                                   const flipopt_options *options, flipopt_error *error)
{
    struct source source;
    if (!IS_GIVEN(name, error) || (size && !IS_GIVEN(text, error)))
        return NULL;
    source_from_memory(&source, name, text, size);
    return input_new(&source, options, error);
}

const char *flipopt_input_warning(const flipopt_input *input, size_t index)
{
    return input && index < input->contents.warnings.count ? input->contents.warnings.items[index]
                                                           : NULL;
}

void flipopt_input_free(flipopt_input *input)
{
    if (!input)
        return;
    if (input->syndromes)
        source_close(&input->syndromes->source);
    contents_free(&input->contents);
    arena_free(&input->arena);
}

static bool advance(flipopt_input *input, bool *found, flipopt_error *error)
{
    *found = input->taken < input->contents.cases.count;
    if (input->syndromes &&
        !read_syndrome(input->syndromes, input->contents.systems.items[0], found, error))
        return false;
    input->taken += *found;
    return true;
}

static flipopt_problem *current_case(const flipopt_input *input)
{
    const struct contents *contents = &input->contents;
    const struct listed_case *listed =
        &contents->cases.items[input->syndromes ? 0 : input->taken - 1];
    flipopt_problem *problem = problem_new(listed->system, input->file, listed->name);
    if (!problem)
        return NULL;
    if (input->syndromes)
        flip_cells(&input->syndromes->bits, 0, listed->system->cells, CELL_ON, problem->rhs);
    else
        bits_xor(problem->rhs, contents->sides.items + listed->first_word, listed->system->cells);
    if (listed->target &&
        !(problem->target = bits_clone(&problem->arena, listed->target, listed->system->cells))) {
        flipopt_problem_free(problem);
        return NULL;
    }
    problem->kind = contents->kind;
    problem->number = input->taken;
    problem->last =
        input->only_case || (!input->syndromes && input->taken == contents->cases.count);
    problem->wants_least = contents->kind->answer.least;
    return problem;
}

bool flipopt_input_next(flipopt_input *input, flipopt_problem **problem, flipopt_error *error)
{
    if (!IS_GIVEN(problem, error))
        return false;
    *problem = NULL;
    if (!IS_GIVEN(input, error))
        return false;
    if (input->only_case && input->taken == input->only_case)
        return true;
    bool found;
    do {
        if (!advance(input, &found, error))
            return false;
    } while (found && input->taken < input->only_case);
    if (!found)
        return !input->only_case || BAD_USAGE(error, "%s: there is no case %" PRIu64 ", only %u",
                                              input->file, input->only_case, input->taken);
    *problem = current_case(input);
    return *problem || out_of_memory(error);
}
