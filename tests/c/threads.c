/* A thread that calls a renderer while another is inside it is refused, and does no harm.
 * Separate renderers work side by side. */

#define _POSIX_C_SOURCE 200112L

#include "fixture.h"

#include <pthread.h>
#include <stdlib.h>

/* Far more than it takes for two threads to meet, even on one core. */
enum { MOST_CALLS = 50000000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/* The first status that was not RST_OK, and its message. */
static rst_status refusal = RST_OK;
static char message[200];

static void *call_until_refused(void *unused) {
    int refused = 0;
    for (long call = 0; call < MOST_CALLS && !refused; call++) {
        const rst_status status = wipe_screen();
        pthread_mutex_lock(&lock);
        if (refusal == RST_OK && status != RST_OK) {
            refusal = status;
            snprintf(message, sizeof message, "%s", rst_last_error());
        }
        refused = refusal != RST_OK;
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

/* Gives null unless a renderer of its own, on the backend that is pointed to, fails. */
static void *work_alone(void *wanted) {
    enum { EDGE = 400, ROUNDS = 20 };
    rst_renderer *own = NULL;
    rst_color *pixels = malloc(EDGE * EDGE * sizeof *pixels);
    int works = rst_renderer_create(
                    DESC(rst_renderer_desc, .backend = *(rst_backend *)wanted, .threads = 2),
                    &own) == RST_OK;
    for (uint8_t round = 0; round < ROUNDS && works; round++) {
        const rst_output *output =
            DESC(rst_output, .width = EDGE, .height = EDGE, .background.g = round);
        works = rst_renderer_compose(own, output, NULL, 0, 0, pixels,
                                     EDGE * EDGE * sizeof *pixels) == RST_OK &&
                pixels[EDGE * EDGE - 1].g == round && rst_last_error()[0] == 0;
    }
    free(pixels);
    return rst_renderer_destroy(own) == RST_OK && works ? NULL : wanted;
}

static void side_by_side(void) {
    enum { COUNT = 2 * LAST_BACKEND };
    pthread_t threads[COUNT];
    rst_backend wanted[COUNT];
    for (int n = 0; n < COUNT; n++) {
        wanted[n] = RST_BACKEND_SOFTWARE + (rst_backend)n / 2;
        CHECK(pthread_create(&threads[n], NULL, work_alone, &wanted[n]) == 0);
    }
    for (int n = 0; n < COUNT; n++) {
        void *failure = NULL;
        CHECK(pthread_join(threads[n], &failure) == 0 && !failure);
    }
}

static int32_t read_from_inside(void *statuses, const char *path, const void **bytes,
                                size_t *size) {
    (void)path, (void)bytes, (void)size;
    ((rst_status *)statuses)[0] = wipe_screen();
    ((rst_status *)statuses)[1] = rst_renderer_destroy(renderer);
    return 1;
}

static void from_a_callback(void) {
    rst_status statuses[2] = {RST_OK, RST_OK};
    rst_tiled map;
    INVALID("returned 1", rst_tiled_create(renderer,
                                           DESC(rst_tiled_desc, .path = "a.tmx",
                                                .read = read_from_inside, .user = statuses),
                                           &map));
    CHECK(statuses[0] == RST_ERROR_BUSY && statuses[1] == RST_ERROR_BUSY);
}

int main(void) {
    pthread_t other;
    if (!open_fixture(RST_BACKEND_SOFTWARE)) return check_summary();
    if (!CHECK(pthread_create(&other, NULL, call_until_refused, NULL) == 0)) return check_summary();
    call_until_refused(NULL);
    CHECK(pthread_join(other, NULL) == 0);
    CHECK(refusal == RST_ERROR_BUSY);
    CHECK(strstr(message, "another thread") != NULL);

    CHECK_OK(draw(canvas, (rst_quad){.image = letters}));
    CHECK(screen_is("ab.. cd.. .... ...."));
    from_a_callback();
    side_by_side();
    CHECK_OK(rst_renderer_destroy(renderer));
    return check_summary();
}
