/* Keeps what Vulkan's own libraries hold out of the leak sanitizer's report. */

int dlclose(void *library);
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);

/* What a driver's globals point to would look leaked once those were unmapped. */
int dlclose(void *library) {
    (void)library;
    return 0;
}

/* The layer leaks cycles of its own records. It reports any Vulkan object that is left alive. */
const char *__lsan_default_suppressions(void) { return "leak:libVkLayer_khronos_validation.so"; }

const char *__lsan_default_options(void) { return "print_suppressions=0"; }
