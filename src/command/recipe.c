#include "command/recipe.h"

#include "command/output.h"
#include "problem/limits.h"

static bool read_rate(const char *text, struct decimal *rate, flipopt_error *error)
{
    int64_t whole;
    return (decimal_parse(text, strlen(text), rate) &&
            decimal_rescale((struct decimal){1, 0}, rate->decimals, &whole) && rate->units >= 0 &&
            rate->units <= whole) ||
           BAD_USAGE(error, "--error-rate needs a number from 0 to 1, not '%.40s'", text);
}

static bool read_scramble(const struct request *request, struct recipe *recipe,
                          flipopt_error *error)
{
    const struct {
        bool given;
        enum scramble scramble;
        uint64_t amount;
    } ways[] = {
        {request->presses != NOT_GIVEN, SCRAMBLE_PRESSES, request->presses},
        {request->optimum != NOT_GIVEN, SCRAMBLE_OPTIMUM, request->optimum},
        {request->error_rate && recipe->code != CODE_SURFACE, SCRAMBLE_RATE, 0},
        {request->all_on, SCRAMBLE_ALL_ON, 0},
        {request->unsolvable, SCRAMBLE_UNSOLVABLE, 0},
    };
    /* A graph with no file for its start can only be all on. */
    bool stuck = recipe->kind->wiring == WIRING_GRAPH && !request->rhs_output &&
                 !(request->folder && has_side_file(recipe->kind));
    recipe->scramble = stuck ? SCRAMBLE_ALL_ON : SCRAMBLE_UNIFORM;
    for (size_t i = 0, given = 0; i < COUNT_OF(ways); i++) {
        if (!ways[i].given)
            continue;
        if (given++)
            return BAD_USAGE(
                error,
                "give only one of --presses, --optimum, --error-rate, --all-on and --unsolvable");
        recipe->scramble = ways[i].scramble;
        recipe->amount = ways[i].amount;
    }
    if (stuck && has_side_file(recipe->kind) && recipe->scramble != SCRAMBLE_ALL_ON)
        return BAD_USAGE(
            error,
            "a graph that does not start all on needs --rhs-output=FILE, to write its start to");
    return !request->error_rate || read_rate(request->error_rate, &recipe->rate, error);
}

static bool read_noise(const struct request *request, struct recipe *recipe, flipopt_error *error)
{
    int64_t halves;
    if (!request->error_rate)
        recipe->rate = (struct decimal){1, 3};
    decimal_rescale((struct decimal){2 * recipe->rate.units, recipe->rate.decimals}, 0, &halves);
    return (recipe->rate.units && !halves) ||
           BAD_USAGE(error, "a surface code's --error-rate is above 0 and below 0.5");
}

static const struct kind *kind_for(const struct request *request)
{
    if (request->file_count)
        return &dem_kind;
    if (request->kind != UNSET)
        return kind_at((size_t)request->kind);
    int named = choice_find(kind_choices, extension_of(request->output));
    if (named >= 0 && kind_at((size_t)named)->is_extension)
        return kind_at((size_t)named);
    return request->code == CODE_SURFACE ? &dem_kind
           : request->code != UNSET      ? &mtx_kind
                                         : &grid_kind;
}

bool read_recipe(const struct request *request, struct recipe *recipe, flipopt_error *error)
{
    static const uint32_t default_sizes[] = {
        [CODE_COLOUR] = 5, [CODE_LDPC] = 96, [CODE_SURFACE] = 3};
    const struct kind *kind = kind_for(request);
    *recipe = (struct recipe){.kind = kind,
                              .options = request->options,
                              .height = kind->height,
                              .width = kind->width,
                              .code = request->code,
                              .column_degree = 3,
                              .row_degree = 6};
    if (kind == &dem_kind && request->code == UNSET && !request->file_count)
        recipe->code = CODE_SURFACE;
    if (recipe->code != UNSET)
        recipe->height = recipe->width = default_sizes[recipe->code];
    if (request->size &&
        !parse_pair("size", request->size, "x", &recipe->height, &recipe->width, error))
        return false;
    if (kind->height == 1 && request->size && !strchr(request->size, 'x'))
        recipe->height = 1;
    if (request->degrees && request->code != CODE_LDPC)
        return BAD_USAGE(error, "--degrees is for --code=ldpc");
    return (!request->degrees || parse_pair("degrees", request->degrees, ",",
                                            &recipe->column_degree, &recipe->row_degree, error)) &&
           read_scramble(request, recipe, error) &&
           (recipe->code != CODE_SURFACE || read_noise(request, recipe, error));
}
