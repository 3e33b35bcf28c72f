#include "solve/prepared.h"

#include "backend/native/backend.h"
#include "solve/backends.h"

void prepared_init(struct prepared *prepared, const struct system *system)
{
    *prepared = (struct prepared){.system = system, .lock = PTHREAD_MUTEX_INITIALIZER};
}

void prepared_free(struct prepared *prepared)
{
    pthread_mutex_destroy(&prepared->lock);
    arena_free(&prepared->elimination_arena);
    arena_free(&prepared->reduction_arena);
    arena_free(&prepared->backend_arena);
    arena_free(&prepared->checker_arena);
}

static bool eliminate_system(struct prepared *prepared, const flipopt_options *options,
                             struct watch *watch, flipopt_error *error)
{
    (void)options;
    const struct system *system = prepared->system;
    arena_free(&prepared->elimination_arena);
    struct arena *arena = &prepared->elimination_arena;
    bool ok = has_counts(system) ? eliminate_modulo(&prepared->modular, arena, system, watch, error)
                                 : eliminate(&prepared->elimination, arena, &system->rows,
                                             &system->columns, watch, error);
    prepared->was_elimination_stopped = !ok;
    return ok;
}

static bool presolve(struct prepared *prepared, const flipopt_options *options, struct watch *watch,
                     flipopt_error *error)
{
    const struct system *system = prepared->system;
    const struct elimination *elimination = &prepared->elimination;
    const struct reduction *reduction = &prepared->reduction;
    enum reduction_kind kind = options->presolve == PRESOLVE_NONE ? REDUCE_NOTHING : REDUCE_SPLIT;
    arena_free(&prepared->reduction_arena);
    if (!reduce(&prepared->reduction, &prepared->reduction_arena, system, elimination, kind, watch,
                error))
        return false;
    if (options->verbose)
        watch_say(
            watch, FLIPOPT_EVENT_NOTE,
            "peeling left a core of %u by %u; rank %u, nullity %u; %u term%s in %u component%s",
            elimination->peeling.leftover_count, elimination->peeling.symbol_count,
            elimination->rank, elimination->nullity, reduction->terms, plural(reduction->terms),
            reduction->component_count, plural(reduction->component_count));
    return true;
}

static bool prepare_components(struct prepared *prepared, const flipopt_options *options,
                               struct watch *watch, flipopt_error *error)
{
    const struct reduction *reduction = &prepared->reduction;
    arena_free(&prepared->backend_arena);
    prepared->by_component =
        NEW(&prepared->backend_arena, const void *, reduction->component_count);
    enum outcome outcome = prepared->by_component ? FINISHED : OUT_OF_MEMORY;
    for (uint32_t c = 0; outcome == FINISHED && c < reduction->component_count; c++)
        outcome =
            backend_prepare(backend_of(options), &prepared->by_component[c],
                            &prepared->backend_arena, &reduction->components[c], options, watch);
    return is_finished(outcome, error);
}

/* A budget that allows no planning leaves the methods whose work is the same for every case. */
static bool estimate_natively(struct prepared *prepared, const flipopt_options *options,
                              struct watch *watch, flipopt_error *error)
{
    const struct reduction *reduction = &prepared->reduction;
    struct arena arena = {0};
    const int64_t *costs = NEW(&arena, int64_t, reduction->terms);
    const word *zeros = bits_new(&arena, MAX(reduction->terms, system_equations(prepared->system)));
    bool ok = !arena.failed || out_of_memory(error);
    prepared->native_work = 0;
    for (uint32_t c = 0; ok && c < reduction->component_count; c++) {
        struct model model = {&reduction->components[c], costs, zeros, zeros, .step = 1};
        struct search search = {
            .model = &model, .options = options, .watch = watch, .budget = 1, .silent = true};
        const void *own;
        ok = is_finished(
                 backend_prepare(&native_backend, &own, &arena, model.component, options, watch),
                 error) &&
             (search_start(&search, &arena) || out_of_memory(error)) &&
             is_usable(backend_search(&native_backend, own, &search, error), error);
        prepared->native_work += search.estimate;
    }
    arena_free(&arena);
    return ok;
}

static bool prepare_checker(struct prepared *prepared, const flipopt_options *options,
                            struct watch *watch, flipopt_error *error)
{
    arena_free(&prepared->checker_arena);
    return cross_checker_init(&prepared->checker, &prepared->checker_arena, prepared->system,
                              options, watch, error);
}

typedef bool stage_fn(struct prepared *prepared, const flipopt_options *options,
                      struct watch *watch, flipopt_error *error);

static bool do_once(stage_fn *stage, atomic_bool *is_ready, struct prepared *prepared,
                    const flipopt_options *options, struct watch *watch, flipopt_error *error)
{
    if (*is_ready)
        return true;
    pthread_mutex_lock(&prepared->lock);
    bool ok = *is_ready || stage(prepared, options, watch, error);
    *is_ready = ok;
    pthread_mutex_unlock(&prepared->lock);
    return ok;
}

bool need_elimination(struct prepared *prepared, const flipopt_options *options,
                      struct watch *watch, flipopt_error *error)
{
    return do_once(eliminate_system, &prepared->is_eliminated, prepared, options, watch, error);
}

bool need_reduction(struct prepared *prepared, const flipopt_options *options, struct watch *watch,
                    flipopt_error *error)
{
    return need_elimination(prepared, options, watch, error) &&
           do_once(presolve, &prepared->is_reduced, prepared, options, watch, error);
}

bool need_backend(struct prepared *prepared, const flipopt_options *options, struct watch *watch,
                  flipopt_error *error)
{
    return need_reduction(prepared, options, watch, error) &&
           do_once(prepare_components, &prepared->has_backend, prepared, options, watch, error);
}

bool need_estimate(struct prepared *prepared, const flipopt_options *options, struct watch *watch,
                   flipopt_error *error)
{
    return need_reduction(prepared, options, watch, error) &&
           do_once(estimate_natively, &prepared->has_estimate, prepared, options, watch, error);
}

bool need_checker(struct prepared *prepared, const flipopt_options *options, struct watch *watch,
                  flipopt_error *error)
{
    return do_once(prepare_checker, &prepared->has_checker, prepared, options, watch, error);
}
