/* Preloaded, this makes the kernel seem to have the Landlock of LANDLOCK_VERSION, or none for 0. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/syscall.h>

enum { ASKS_FOR_VERSION = 1 };

long syscall(long number, ...) {
    long (*real)(long, ...), arguments[6];
    va_list list;
    va_start(list, number);
    for (int i = 0; i < 6; i++) arguments[i] = va_arg(list, long);
    va_end(list);

    if (number == SYS_landlock_create_ruleset) {
        long version = atol(getenv("LANDLOCK_VERSION"));
        if (version == 0) {
            errno = ENOSYS;
            return -1;
        }
        if ((int)arguments[2] == ASKS_FOR_VERSION) return version;
    }
    *(void **)&real = dlsym(RTLD_NEXT, "syscall");
    return real(number, arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], arguments[5]);
}
