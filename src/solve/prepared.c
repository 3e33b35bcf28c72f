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
    arena_free(&prepared->arena);
    arena_free(&prepared->checker_arena);
}

static bool prepare_native(struct prepared *prepared, const flipopt_options *options)
{
    const struct reduction *reduction = &prepared->reduction;
    bool wanted = options->backend == BACKEND_AUTO || options->backend == BACKEND_NATIVE;
    prepared->sweeps = NEW(&prepared->arena, const struct sweep *, reduction->component_count);
    for (uint32_t c = 0; wanted && !prepared->arena.failed && c < reduction->component_count; c++)
        if (!native_prepare(&prepared->sweeps[c], &prepared->arena, &reduction->components[c],
                            options))
            return false;
    return !prepared->arena.failed;
}

static bool prepare(struct prepared *prepared, const flipopt_options *options, struct watch *watch,
                    flipopt_error *error)
{
    const struct system *system = prepared->system;
    const struct elimination *elimination = &prepared->elimination;
    const struct reduction *reduction = &prepared->reduction;
    enum reduction_kind kind = options->presolve == PRESOLVE_NONE ? REDUCE_NOTHING : REDUCE_SPLIT;
    arena_free(&prepared->arena);
    if (!backend_accepts(system, options, error) ||
        !eliminate(&prepared->elimination, &prepared->arena, &system->rows, &system->columns, watch,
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
    return prepare_native(prepared, options) || out_of_memory(error);
}

bool need_reduction(struct prepared *prepared, const flipopt_options *options, struct watch *watch,
                    flipopt_error *error)
{
    if (prepared->is_reduced)
        return true;
    pthread_mutex_lock(&prepared->lock);
    bool ok = prepared->is_reduced || prepare(prepared, options, watch, error);
    prepared->is_reduced = ok;
    pthread_mutex_unlock(&prepared->lock);
    return ok;
}

bool need_checker(struct prepared *prepared, const flipopt_options *options, struct watch *watch,
                  flipopt_error *error)
{
    pthread_mutex_lock(&prepared->lock);
    if (!prepared->has_checker) {
        arena_free(&prepared->checker_arena);
        prepared->has_checker = cross_checker_init(&prepared->checker, &prepared->checker_arena,
                                                   prepared->system, options, watch, error);
    }
    bool ok = prepared->has_checker;
    pthread_mutex_unlock(&prepared->lock);
    return ok;
}
