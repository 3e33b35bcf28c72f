#include "base/quota.h"

#include "base/common.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct text {
    char bytes[PATH_MAX];
};

/* Empty if there is no such file. */
static struct text text_in(const char *folder, const char *name)
{
    struct text text;
    int descriptor = snprintf(text.bytes, PATH_MAX, "%s%s", folder, name) < PATH_MAX
                         ? open(text.bytes, O_RDONLY | O_CLOEXEC)
                         : -1;
    ssize_t length = descriptor < 0 ? 0 : read(descriptor, text.bytes, PATH_MAX - 1);
    text.bytes[MAX(length, 0)] = '\0';
    if (descriptor >= 0)
        close(descriptor);
    return text;
}

/* Version 2 has "QUOTA PERIOD" in one file, and version 1 a file for each. */
static unsigned cores_of_group(const char *folder, bool is_unified)
{
    struct text text = text_in(folder, is_unified ? "/cpu.max" : "/cpu.cfs_quota_us");
    char *rest;
    long long quota = strtoll(text.bytes, &rest, 10);
    if (quota <= 0)
        return UINT_MAX;
    long long period =
        strtoll(is_unified ? rest : text_in(folder, "/cpu.cfs_period_us").bytes, NULL, 10);
    return period > 0 ? (unsigned)MIN((quota - 1) / period + 1, UINT_MAX) : UINT_MAX;
}

/* Each line is "NUMBER:CONTROLLERS:PATH". Version 2 names no controllers. */
unsigned cores_in_quota(const char *membership, const char *root)
{
    struct text groups = text_in(membership, "");
    unsigned cores = UINT_MAX;
    char *lines, folder[2 * PATH_MAX];
    for (char *line = strtok_r(groups.bytes, "\n", &lines); line;
         line = strtok_r(NULL, "\n", &lines)) {
        char *controllers = strchr(line, ':'),
             *path = controllers ? strchr(++controllers, ':') : NULL;
        bool is_unified = path == controllers;
        if (!path || !(is_unified || strstr(controllers, "cpu,") || strstr(controllers, "cpu:")))
            continue;
        for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
            *end = '\0';
            snprintf(folder, sizeof folder, "%s%s%s", root, is_unified ? "" : "/cpu", path + 1);
            unsigned own = cores_of_group(folder, is_unified);
            cores = MIN(cores, own);
        }
    }
    return cores;
}
