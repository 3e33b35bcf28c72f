/* Runs work on several threads. They start with the call and end with it. */
#pragma once

#include "base/common.h"

enum { MOST_THREADS = 256 };

/* The cores that this process may use. */
unsigned threads_available(void);

/* `worker` is below the number of threads. Returns false to start no further tasks. */
typedef bool task_fn(void *context, uint64_t task, unsigned worker);

/* Hands out the tasks in rising order, and tells whether all returned true. The caller works too,
 * so a thread that cannot start costs only time. */
bool threads_run(unsigned threads, uint64_t tasks, task_fn *run, void *context);

/* Calls `run` on a fresh thread and waits. False if none could start. */
bool threads_run_apart(void *(*run)(void *), void *context);
