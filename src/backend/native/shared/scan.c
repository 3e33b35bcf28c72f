#include "backend/native/shared/scan.h"

#include "base/threads.h"

#include <inttypes.h>
#include <math.h>

enum { HITS_BETWEEN_LOOKS = 1024 };
enum { TASK_BITS = 21 }; /* at least a table of the narrowest lanes */

struct crew {
    struct scanner *scanner;
    scan_fn *kernel;
    int64_t total;
    word tasks;
    void *memory[MOST_THREADS];
};

/* One worker's time on one task. */
struct stint {
    const struct crew *crew;
    unsigned worker;
    word first;
    uint32_t hits;
    bool stopped;
};

uint32_t lane_width_for(int64_t total)
{
    uint32_t width = 0;
    while (width + 1 < LANE_WIDTHS && total >= (int64_t)bit((8U << width) - 2))
        width++;
    return width;
}

/* Folding costs the same for any table, so a larger one spreads that over more choices. */
static uint32_t table_bits_for(uint32_t terms, uint32_t bits)
{
    uint32_t table_bits = RADIX_BITS;
    while (table_bits < MOST_TABLE_BITS && bit(table_bits) < 2 * (word)terms &&
           table_bits + 7 <= bits)
        table_bits += RADIX_BITS;
    return table_bits;
}

double transform_work(uint32_t terms, int64_t total, uint32_t bits)
{
    double rows = ldexp(1, (int)table_bits_for(terms, bits));
    double lanes = WIDEST_VECTOR >> lane_width_for(total);
    return 2000 + fmax(ldexp(1, (int)bits) / (rows * lanes), 1) * (3 * rows + 2.0 * terms);
}

int64_t incumbent_ceiling(struct scanner *scanner, unsigned worker, word y)
{
    (void)worker;
    return coset_ceiling(scanner->coset, y);
}

static void set_threshold(struct scan *scan)
{
    const struct stint *stint = scan->context;
    struct scanner *scanner = stint->crew->scanner;
    int64_t total = stint->crew->total;
    int64_t ceiling = scanner->ceiling(scanner, stint->worker, stint->first);
    scan->threshold = ceiling < 0 || stint->stopped ? total + 1 : total - 2 * MIN(ceiling, total);
}

static void on_hit(struct scan *scan, word y, int64_t score)
{
    struct stint *stint = scan->context;
    struct scanner *scanner = stint->crew->scanner;
    if (y >= bit(scanner->bits))
        return;
    ASSERT(imaxabs(score) <= stint->crew->total && (stint->crew->total - score) % 2 == 0);
    scanner->found(scanner, stint->worker, y, (stint->crew->total - score) / 2);
    if (++stint->hits % HITS_BETWEEN_LOOKS == 0)
        stint->stopped = watch_stopped(scanner->coset->search->watch);
    set_threshold(scan);
}

static bool scan_task(void *context, uint64_t task, unsigned worker)
{
    const struct crew *crew = context;
    struct scanner *scanner = crew->scanner;
    double done = (double)task / (double)crew->tasks;
    if (task && !coset_goes_on(scanner->coset, scanner->share_before + scanner->share * done))
        return false;
    struct stint stint = {.crew = crew, .worker = worker, .first = task << TASK_BITS};
    struct scan scan = scanner->scan;
    uint32_t bits = MIN(scanner->bits, TASK_BITS);
    scan.hit = on_hit;
    scan.context = &stint;
    scan.memory = crew->memory[worker];
    set_threshold(&scan);
    crew->kernel(&scan, stint.first, bits);
    scanner->coset->candidates += bit(bits);
    return !stint.stopped && !scanner->is_abandoned;
}

enum outcome scanner_run(struct scanner *scanner)
{
    struct coset *coset = scanner->coset;
    struct scan *scan = &scanner->scan;
    struct crew crew = {.scanner = scanner,
                        .tasks = bit(scanner->bits - MIN(scanner->bits, TASK_BITS))};
    for (uint32_t term = 0; term < scan->terms; term++)
        crew.total += imaxabs(scan->scores[term]);
    uint32_t width = lane_width_for(crew.total);
    ASSERT(scanner->bits <= MOST_SCAN_BITS && scanner->threads > 0);
    ASSERT(2 * (word)crew.total + 1 <= low_bits((8U << width) - 1)); /* a lane's capacity */
    crew.kernel =
        scan->groups ? coset->kernels->sum_groups[width] : coset->kernels->transform[width];
    scan->table_bits = table_bits_for(scan->terms, scanner->bits);
    size_t vectors = scan->groups ? scan->groups + scan->terms : table_row(bit(scan->table_bits));

    struct arena scratch = {0};
    unsigned threads = scanner->threads;
    for (unsigned worker = 0; worker < threads; worker++)
        crew.memory[worker] = arena_alloc_vectors(&scratch, vectors * WIDEST_VECTOR);
    enum outcome outcome = scratch.failed
                               ? OUT_OF_MEMORY
                               : finished_if(threads_run(threads, crew.tasks, scan_task, &crew));
    arena_free(&scratch);
    return outcome;
}
