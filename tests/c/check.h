/* Counts the checks of a C or C++ test program, and reports those that fail. */

#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>

/* The tests use each backend up to this one. Where no GPU driver can be had, define it lower. */
#ifndef LAST_BACKEND
#define LAST_BACKEND RST_BACKEND_WGPU
#endif

static int checks_passed, checks_failed;

/* Named in each failure, such as the backend in use. */
static const char *check_context = "";

static inline int check_at(const char *file, int line, int holds, const char *what,
                           const char *detail) {
    if (holds) {
        checks_passed++;
    } else {
        checks_failed++;
        printf("%s:%d: %s failed: %s %s\n", file, line, check_context, what, detail);
    }
    return holds;
}

#define CHECK(condition) check_at(__FILE__, __LINE__, (condition) != 0, #condition, "")

/* For a call that must give RST_OK. */
#define CHECK_OK(call) check_at(__FILE__, __LINE__, (call) == RST_OK, #call, rst_last_error())

/* Prints the totals, and gives the program's exit status. */
static inline int check_summary(void) {
    printf("%d passed, %d failed\n", checks_passed, checks_failed);
    return checks_failed != 0 || checks_passed == 0;
}

#endif
