/* The formats of results. */
#pragma once

#include "base/choice.h"
#include "base/writer.h"
#include "problem/problem.h"
#include "problem/result.h"

const struct choice *report_choices(size_t index);

/* "walls.txt, case 2 (poj1681, 5x5)", without a line end. */
void put_case_title(struct writer *out, const flipopt_problem *problem);
