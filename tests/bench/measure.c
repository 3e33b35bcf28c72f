/* Usage: measure SECONDS OUTPUT COMMAND...
 *
 * Runs a command with its standard output in a file, and prints its wall time in seconds, its peak
 * memory in KiB and its exit code, which is -1 if it was ended at the limit. A small parent keeps
 * both figures honest: a child inherits its parent's peak. */
#include "base/clock.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_MEMORY ((rlim_t)8 << 30)

int main(int count, char **arguments)
{
    int output = count > 3 ? open(arguments[2], O_WRONLY | O_CREAT | O_TRUNC, 0666) : -1;
    if (output < 0 || setrlimit(RLIMIT_AS, &(struct rlimit){MOST_MEMORY, MOST_MEMORY}) != 0)
        return EXIT_FAILURE;
    double started = clock_seconds();
    pid_t child = fork();
    if (child == 0) {
        alarm((unsigned)strtoul(arguments[1], NULL, 10));
        dup2(output, STDOUT_FILENO);
        execvp(arguments[3], arguments + 3);
        _exit(127);
    }
    int status;
    struct rusage usage;
    if (child < 0 || waitpid(child, &status, 0) < 0 || getrusage(RUSAGE_CHILDREN, &usage) != 0)
        return EXIT_FAILURE;
    printf("%.6f %ld %d\n", clock_seconds() - started, usage.ru_maxrss,
           WIFEXITED(status) ? WEXITSTATUS(status) : -1);
    return EXIT_SUCCESS;
}
