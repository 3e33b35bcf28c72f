#include "solve/prepared.h"

#include "solve/backends.h"

void prepared_init(struct prepared *prepared, const struct system *system)
{
    *prepared = (struct prepared){.system = system, .lock = PTHREAD_MUTEX_INITIALIZER};
}

void prepared_free(struct prepared *prepared)
{
    pthread_mutex_destroy(&prepared->lock);
    arena_free(&prepared->arena);
    arena_free(&prepared->backend_arena);
    arena_free(&prepared->checker_arena);
}

static bool presolve(struct prepared *prepared, const flipopt_options *options, struct watch *watch,
                     flipopt_error *error)
{
    const struct system *system = prepared->system;
    const struct elimination *elimination = &prepared->elimination;
    const struct reduction *reduction = &prepared->reduction;
    enum reduction_kind kind = options->presolve == PRESOLVE_NONE ? REDUCE_NOTHING : REDUCE_SPLIT;
    arena_free(&prepared->arena);
    if (!eliminate(&prepared->elimination, &prepared->arena, &system->rows, &system->columns, watch,
                   error) ||
        !reduce(&prepared->reduction, &prepared->arena, system, elimination, kind, watch, error))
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

static bool prepare_checker(struct prepared *prepared, const flipopt_options *options,
                            struct watch *watch, flipopt_error *error)
{
    arena_free(&prepared->checker_arena);
    return cross_checker_init(&prepared->checker, &prepared->checker_arena, prepared->system,
                              options, watch, error);
}

typedef bool stage_fn(struct prepared *prepared, const flipopt_options *options,
                      struct watch *watch, flipopt_error *error);

static bool do_once(stage_fn *stage, atomic_bool *is_done, struct prepared *prepared,
                    const flipopt_options *options, struct watch *watch, flipopt_error *error)
{
    if (*is_done)
        return true;
    pthread_mutex_lock(&prepared->lock);
    bool ok = *is_done || stage(prepared, options, watch, error);
    *is_done = ok;
    pthread_mutex_unlock(&prepared->lock);
    return ok;
}

bool need_reduction(struct prepared *prepared, const flipopt_options *options, struct watch *watch,
                    flipopt_error *error)
{
    return do_once(presolve, &prepared->is_reduced, prepared, options, watch, error);
}

bool need_backend(struct prepared *prepared, const flipopt_options *options, struct watch *watch,
                  flipopt_error *error)
{
    return (prepared->has_backend ||
            backend_accepts(backend_of(options), prepared->system, options, error)) &&
           need_reduction(prepared, options, watch, error) &&
           do_once(prepare_components, &prepared->has_backend, prepared, options, watch, error);
}

bool need_checker(struct prepared *prepared, const flipopt_options *options, struct watch *watch,
                  flipopt_error *error)
{
    return do_once(prepare_checker, &prepared->has_checker, prepared, options, watch, error);
}
