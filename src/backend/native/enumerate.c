/* The transform of `walsh` with a fixed ceiling, to count and list solutions. */
#include "backend/native/backend.h"
#include "backend/native/shared/scan.h"

struct enumeration {
    int64_t ceiling;
    visit_fn *visit;
    void *context;
    bool failed;
};

static int64_t fixed_ceiling(struct scanner *scanner, unsigned worker, word y)
{
    (void)worker;
    (void)y;
    const struct enumeration *enumeration = scanner->context;
    return enumeration->failed ? -1 : enumeration->ceiling;
}

static void pass_on(struct scanner *scanner, unsigned worker, word y, int64_t weight)
{
    (void)worker;
    struct enumeration *enumeration = scanner->context;
    const struct coset *coset = scanner->coset;
    enumeration->failed |=
        !enumeration->visit(enumeration->context, y, coset->floor + coset->unit * weight);
    scanner->is_abandoned = enumeration->failed;
}

enum outcome native_enumerate(struct search *search, int64_t ceiling, visit_fn *visit,
                              void *context)
{
    struct coset coset;
    struct enumeration enumeration = {.visit = visit, .context = context};
    enum outcome outcome = OUT_OF_MEMORY;
    if (coset_init(&coset, search)) {
        enumeration.ceiling = (ceiling - coset.floor) / coset.unit;
        outcome = scanner_run(&(struct scanner){
            .coset = &coset,
            .scan = {coset.terms, coset.signatures->words, .scores = coset.scores},
            .bits = coset.nullity,
            .threads = 1,
            .share = 1,
            .ceiling = fixed_ceiling,
            .found = pass_on,
            .context = &enumeration,
        });
    }
    coset_free(&coset);
    return enumeration.failed ? OUT_OF_MEMORY : outcome;
}
