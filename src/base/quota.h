/* A container's share of the processors, which Linux keeps in control groups. */
#pragma once

/* The tightest quota of the process's groups and those above them, rounded up to whole cores; or
 * UINT_MAX. `membership` lists the groups, and `root` is where they are mounted. */
unsigned cores_in_quota(const char *membership, const char *root);
