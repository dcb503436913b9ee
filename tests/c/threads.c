/* A thread that calls a renderer while another is inside it is refused, and does no harm. */

#define _POSIX_C_SOURCE 200112L

#include "fixture.h"

#include <pthread.h>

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
    CHECK_OK(rst_renderer_destroy(renderer));
    return check_summary();
}
