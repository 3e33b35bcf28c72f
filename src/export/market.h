/* A matrix in the Matrix Market format. */
#pragma once

#include "base/writer.h"
#include "problem/system.h"

#define MARKET_BANNER "%%MatrixMarket"

/* The comment may be NULL. */
void put_matrix_market(struct writer *out, const struct system *system, const char *comment);
