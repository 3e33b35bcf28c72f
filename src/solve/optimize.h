/* From a prepared system and one right-hand side to a verified answer. */
#pragma once

#include "backend/backend.h"
#include "solve/prepared.h"

/* One case on its way through the pipeline. */
struct job {
    const flipopt_problem *problem;
    struct prepared *prepared;
    const flipopt_options *options; /* settled */
    struct watch *watch;
    struct workspace *workspace; /* of this thread, for this system */
};

typedef bool stages_fn(const struct job *job, flipopt_result *result, flipopt_error *error);

/* A result that knows nothing yet. */
flipopt_result *result_new(const struct job *job);

/* Fills in everything but the cross-check and the optima. Being stopped is an error only before
 * there is an answer. */
bool optimize(const struct job *job, flipopt_result *result, flipopt_error *error);

/* Improves the answer of a stopped case, on the system as it stands. `logicals` is the model's. */
bool salvage_whole(const struct job *job, const struct sparse *logicals, flipopt_result *result);
