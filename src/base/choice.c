#include "base/choice.h"

#include "base/ascii.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 31 };

/* Insertions, deletions, changes and swaps of neighbours, whatever the letter case. */
static size_t edit_distance(const char *typed, const char *name)
{
    size_t rows = strnlen(typed, LONGEST_NAME), columns = strnlen(name, LONGEST_NAME);
    size_t distance[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (!i || !j) {
                distance[i][j] = i + j;
                continue;
            }
            size_t least = distance[i - 1][j - 1] + (small_letter(typed[i - 1]) != name[j - 1]);
            least = MIN(least, MIN(distance[i - 1][j], distance[i][j - 1]) + 1);
            if (i > 1 && j > 1 && typed[i - 1] == name[j - 2] && typed[i - 2] == name[j - 1])
                least = MIN(least, distance[i - 2][j - 2] + 1);
            distance[i][j] = least;
        }
    }
    return distance[rows][columns];
}

int choice_find(choices_fn *choices, const char *name)
{
    for (size_t i = 0; choices(i); i++)
        if (!strcmp(choices(i)->name, name))
            return (int)i;
    return -1;
}

const char *choice_nearest(choices_fn *choices, const char *name)
{
    size_t length = strlen(name), least = length / 3 + 2;
    const char *nearest = NULL;
    for (size_t i = 0; choices(i); i++) {
        const char *candidate = choices(i)->name;
        bool abbreviated = length >= 3 && !strncmp(name, candidate, length);
        size_t distance = abbreviated ? 1 : edit_distance(name, candidate);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

bool choose(choices_fn *choices, const char *what, const char *name, int *index,
            flipopt_error *error)
{
    int found = choice_find(choices, name);
    if (found >= 0) {
        *index = found;
        return true;
    }
    const char *nearest = choice_nearest(choices, name);
    if (nearest)
        return BAD_USAGE(error, "unknown %s '%.40s'; did you mean '%s'?", what, name, nearest);
    char names[320] = "";
    for (size_t i = 0; choices(i); i++) {
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", choices(i)->name);
    }
    return BAD_USAGE(error, "unknown %s '%.40s'; choose from %s", what, name, names);
}
