#pragma once

#include "backend/backend.h"

enum aptitude sat_aptitude(const struct model *model, struct arena *scratch);
