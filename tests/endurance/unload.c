/* Destroying the last renderer leaves no thread behind, and the library can then be unloaded.
 *
 *     unload LIBRARY
 */

#define _GNU_SOURCE

#include "../c/check.h"
#include "rastrum.h"

#include <dirent.h>
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

/* Declares a pointer with a function's name and type, which hides the header's declaration. */
#define LOAD(name) __typeof__(name) *name = __extension__(__typeof__(name)) dlsym(library, #name)

static const char *path;
static rst_backend backend;

static int count_threads(void) {
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    while (tasks && readdir(tasks)) count++;
    CHECK(tasks && closedir(tasks) == 0);
    return count;
}

/* The kernel lists a thread for a moment after it has been joined. */
static int threads_come_to(int count) {
    for (int wait = 0; wait < 200 && count_threads() != count; wait++) usleep(5000);
    return count_threads() == count;
}

static void *use_and_unload(void *unused) {
    int threads = count_threads();
    void *library = dlopen(path, RTLD_NOW);
    if (!CHECK(library)) return unused;
    LOAD(rst_last_error);
    LOAD(rst_renderer_create);
    LOAD(rst_renderer_compose);
    LOAD(rst_renderer_destroy);
    static rst_color pixels[512 * 512];
    rst_renderer_desc desc = {.struct_size = sizeof desc, .backend = backend, .threads = 3};
    rst_output output = {
        .struct_size = sizeof output, .width = 512, .height = 512, .background.r = 9};
    rst_renderer *renderer = NULL;
    pixels[512 * 512 - 1].r = 0;
    CHECK_OK(rst_renderer_create(&desc, &renderer));
    CHECK_OK(rst_renderer_compose(renderer, &output, NULL, 0, 0, pixels, sizeof pixels));
    CHECK(pixels[512 * 512 - 1].r == 9 && count_threads() > threads);
    CHECK(rst_renderer_compose(renderer, NULL, NULL, 0, 0, NULL, 0) == RST_ERROR_INVALID_ARGUMENT);
    CHECK_OK(rst_renderer_destroy(renderer));
    CHECK(threads_come_to(threads));
    CHECK(dlclose(library) == 0);
    return unused;
}

static int is_loaded(void) {
    void *library = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    return library && dlclose(library) == 0;
}

int main(int argc, char **argv) {
    static const char *const names[] = {"auto", "software", "vulkan", "wgpu"};
    if (!CHECK(argc == 2)) return check_summary();
    path = argv[1];
    for (backend = RST_BACKEND_SOFTWARE; backend <= LAST_BACKEND; backend++) {
        check_context = names[backend];
        /* A thread that ends afterwards must not run a destructor that has gone with the library.
         */
        pthread_t thread;
        int threads = count_threads();
        CHECK(pthread_create(&thread, NULL, use_and_unload, NULL) == 0 &&
              pthread_join(thread, NULL) == 0);
        CHECK(threads_come_to(threads));
        /* The first question lets go of a library that only that thread's storage still held. */
        is_loaded();
        CHECK(!is_loaded());
        use_and_unload(NULL);
        /* A debug build of wgpu traces its locks in the storage of a thread, until that ends. */
        CHECK(!is_loaded() || backend == RST_BACKEND_WGPU);
    }
    return check_summary();
}
