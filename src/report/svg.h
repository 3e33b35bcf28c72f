/* A picture of the board with its moves, or with its witness. */
#pragma once

#include "base/writer.h"
#include "problem/problem.h"
#include "problem/result.h"

void put_svg(struct writer *out, const flipopt_problem *problem, const flipopt_result *result);
