#include "command/teaching.h"

#include "command/interrupt.h"
#include "puzzle/board.h"
#include "puzzle/kind.h"

#define DEFAULT_SECONDS 1.0
#define GROWTH_SECONDS 0.05
enum { SMALLEST_GROWTH = 2, LARGEST_GROWTH = 12 };

struct trial_settings settings_for(const struct request *request)
{
    double limit = request->options->time_limit;
    return (struct trial_settings){request->options, limit > 0 ? limit : DEFAULT_SECONDS,
                                   interrupt_cancels, was_interrupted};
}

/* On boards with the problem's rule, if that has a name. */
static bool measure_growth(struct comparisons *growth, const struct system *system,
                           struct trial_settings settings, flipopt_error *error)
{
    flipopt_options options = default_options();
    if (has_board(system) && choice_find(rule_choices, system->board.rule) >= 0) {
        options.rule = system->board.rule;
        options.wrap = system->board.wrap;
    }
    settings.options = &options;
    settings.time_limit = GROWTH_SECONDS;
    return compare_sizes(growth, &grid_kind, SMALLEST_GROWTH, LARGEST_GROWTH, 1, &settings, error);
}

bool write_page(struct writer *out, const struct comparisons *comparisons,
                const struct trial_settings *settings, flipopt_error *error)
{
    const flipopt_problem *problem = comparisons->list.items[0].problem;
    bool is_playable = fits_a_page(problem->system);
    struct comparisons growth = {0};
    struct lesson lesson = {0};
    bool ok = (!is_playable || lesson_init(&lesson, problem, settings, error)) &&
              (comparisons->is_sweep || measure_growth(&growth, problem->system, *settings, error));
    if (ok)
        put_page(out, is_playable ? &lesson : NULL, comparisons, &growth);
    lesson_free(&lesson);
    comparisons_free(&growth);
    return ok;
}

enum exit_code exit_code_of(const struct comparisons *comparisons)
{
    bool stopped = was_interrupted();
    for (size_t i = 0; i < comparisons->list.count; i++)
        stopped |= !(comparisons->list.items[i].fastest > 0);
    return stopped ? EXIT_STOPPED : EXIT_PROVED;
}
