#include "command/output.h"

#include "command/interrupt.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_same_file(const char *path, const struct stat *file)
{
    struct stat other;
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &other) : stat(path, &other)) == 0 &&
           other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static bool is_an_input(const struct request *request, const struct stat *file)
{
    bool found = is_same_file("-", file);
    for (size_t i = 0; i < request->file_count; i++)
        found |= is_same_file(request->files[i], file);
    for (size_t i = 0; i < request->option_file_count; i++)
        found |= is_same_file(request->option_files[i], file);
    return found;
}

static mode_t default_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Sets `target` to the file's true path, whether or not it exists. Sets errno if that fails. */
static bool resolve(char *target, const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char folder[PATH_MAX], resolved[PATH_MAX];
    if (realpath(path, target))
        return true;
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    if (!realpath(folder, resolved))
        return false;
    errno = ENAMETOOLONG;
    return snprintf(target, PATH_MAX, "%s/%s", resolved, name) < PATH_MAX;
}

/* Beside the file that a link leads to, since renaming cannot cross file systems. Sets errno. */
static FILE *open_temporary(struct output *output, const char *path, mode_t mode)
{
    if (!resolve(output->target, path))
        return NULL;
    int folder_length = (int)(strrchr(output->target, '/') - output->target);
    char name[sizeof output->temporary];
    errno = ENAMETOOLONG;
    if (snprintf(name, sizeof name, "%.*s/.flipopt-XXXXXX", folder_length, output->target) >=
        (int)sizeof name)
        return NULL;
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        return NULL;
    FILE *stream = fchmod(descriptor, mode) == 0 ? fdopen(descriptor, "w") : NULL;
    int cause = errno;
    if (stream) {
        memcpy(output->temporary, name, sizeof name);
        interrupt_removes(output->temporary);
    } else {
        close(descriptor);
        unlink(name);
    }
    errno = cause;
    return stream;
}

bool output_open(struct output *output, const char *path, const struct request *request,
                 flipopt_error *error)
{
    *output = (struct output){.stream = stdout, .name = "standard output"};
    if (!path || strcmp(path, "-") == 0)
        return true;
    struct stat file;
    bool exists = stat(path, &file) == 0;
    if (exists && S_ISREG(file.st_mode) && is_an_input(request, &file))
        return BAD_USAGE(error, "%s: the output would replace an input", path);
    output->name = path;
    if (exists && !S_ISREG(file.st_mode))
        output->stream = fopen(path, "w"); /* a device or a pipe cannot be replaced */
    else if (exists && access(path, W_OK) != 0)
        output->stream = NULL;
    else
        output->stream =
            open_temporary(output, path, exists ? file.st_mode & 0777 : default_mode());
    return output->stream || fail_system(error, FLIPOPT_ERROR_OUTPUT, path, errno);
}

static bool note_failure(struct output *output, bool failed)
{
    if (failed && !output->failure)
        output->failure = errno ? errno : EIO;
    return !output->failure;
}

bool output_write(void *context, const char *bytes, size_t size)
{
    struct output *output = context;
    return note_failure(output, fwrite(bytes, 1, size, output->stream) != size);
}

bool output_flush(struct output *output)
{
    return note_failure(output, fflush(output->stream) != 0);
}

bool output_close(struct output *output, bool ok, flipopt_error *error)
{
    output_flush(output);
    if (*output->temporary && ok)
        note_failure(output, fsync(fileno(output->stream)) != 0 && errno != EINVAL);
    if (output->stream != stdout)
        note_failure(output, fclose(output->stream) != 0);
    if (*output->temporary) {
        if (!ok || output->failure ||
            !note_failure(output, rename(output->temporary, output->target) != 0))
            unlink(output->temporary);
        interrupt_keeps(output->temporary);
    }
    return output->failure ? fail_system(error, FLIPOPT_ERROR_OUTPUT, output->name, output->failure)
                           : ok;
}

const char *extension_of(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}
