/* For sched_getaffinity. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "base/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

struct crew {
    task_fn *run;
    void *context;
    uint64_t tasks;
    _Atomic uint64_t next_task;
    atomic_uint next_worker;
    atomic_bool stopped;
};

unsigned threads_available(void)
{
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)MIN(MAX(cores, 1), MOST_THREADS);
}

static void *work(void *context)
{
    struct crew *crew = context;
    unsigned worker = crew->next_worker++;
    while (!crew->stopped) {
        uint64_t task = crew->next_task++;
        if (task >= crew->tasks)
            break;
        if (!crew->run(crew->context, task, worker))
            crew->stopped = true;
    }
    return NULL;
}

bool threads_run(unsigned threads, uint64_t tasks, task_fn *run, void *context)
{
    ASSERT(threads <= MOST_THREADS);
    struct crew crew = {.run = run, .context = context, .tasks = tasks};
    pthread_t helpers[MOST_THREADS];
    unsigned started = 0;
    while (started + 1 < MIN(threads, tasks) &&
           !pthread_create(&helpers[started], NULL, work, &crew))
        started++;
    work(&crew);
    while (started)
        pthread_join(helpers[--started], NULL);
    return !crew.stopped;
}

bool threads_run_apart(void *(*run)(void *), void *context)
{
    pthread_t thread;
    return !pthread_create(&thread, NULL, run, context) && !pthread_join(thread, NULL);
}
