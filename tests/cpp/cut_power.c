/* Linked into a program with --wrap=pwrite, it cuts the power during write number CUT_AT.
 * CUT_AFTER per cent of that write's bytes reach the file. */
#define _POSIX_C_SOURCE 200809L
#include <stdlib.h>
#include <unistd.h>

ssize_t __real_pwrite(int file, const void* bytes, size_t size, off_t place);

ssize_t __wrap_pwrite(int file, const void* bytes, size_t size, off_t place) {
    static int writes;
    if (++writes != atoi(getenv("CUT_AT"))) return __real_pwrite(file, bytes, size, place);
    __real_pwrite(file, bytes, size * atoi(getenv("CUT_AFTER")) / 100, place);
    _exit(9);
}

/* The process dies and the machine does not, so waiting for the disk would prove nothing. */
int __wrap_fsync(int file) { return file < 0; }
