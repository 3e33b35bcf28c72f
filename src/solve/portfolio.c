#include "solve/portfolio.h"

#include "backend/native/backend.h"
#include "backend/sat/backend.h"

bool portfolio_search(struct search *search, int *used, flipopt_error *error)
{
    *used = BACKEND_NATIVE;
    return native_search(search, error);
}
