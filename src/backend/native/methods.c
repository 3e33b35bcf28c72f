/* The table of native methods. */
#include "backend/native/method.h"

extern const struct method brute_method, bfs_method, chase_method, formula_method, gray_method,
    walsh_method, trellis_method, pairing_method, condition_method, low_weight_method, meet_method,
    local_method, fold_method, halving_method;

/* The cheaper a fast method is to plan, the earlier it stands. */
static const struct method *const methods[] = {
    &brute_method, &bfs_method,     &chase_method,   &formula_method,   &gray_method,
    &walsh_method, &trellis_method, &pairing_method, &condition_method, &low_weight_method,
    &meet_method,  &local_method,   &fold_method,    &halving_method,
};

size_t method_count(void)
{
    return COUNT_OF(methods);
}

const struct method *method_at(size_t index)
{
    return index < COUNT_OF(methods) ? methods[index] : NULL;
}
