#include "report.h"

#include <SDL3/SDL.h>
#include <errno.h>
#include <pixman.h>
#include <stdio.h>
#include <string.h>

static FILE *json;
static int row_count, met_count;

void report_open(const char *json_path) {
    if (json_path && !(json = fopen(json_path, "w"))) die("%s: %s", json_path, strerror(errno));
    if (json) fputc('[', json);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    int sdl = SDL_GetVersion();
    printf("SDL %d.%d.%d, pixman %s. Times are medians, in ms; ~ marks the best frame of a short\n"
           "trial, for a peer that was not among the fastest.\n",
           SDL_VERSIONNUM_MAJOR(sdl), SDL_VERSIONNUM_MINOR(sdl), SDL_VERSIONNUM_MICRO(sdl),
           pixman_version_string());
}

void report_peers(const Race *race) {
    if (*race->work)
        printf("\n%s: %s\n", race->test->name, race->work);
    else
        printf("\n%s: %d sprite%s, %.2f times overdraw\n", race->test->name, race->sprites,
               race->sprites == 1 ? "" : "s", race->overdraw);
    for (int i = 0; i < race->entry_count; i++) {
        const Entry *entry = &race->entries[i];
        if (entry->ours) continue;
        if (!entry->threads && entry != race_fastest_peer(race, entry->player->name)) continue;
        printf("  %-30s %9.3f%c %s\n", entry->player->name, entry->ms, entry->finalist ? ' ' : '~',
               entry->player->setup);
    }
}

void report_row(const char *name, const char *backend, int threads, const Entry *ours,
                const Entry *peer, double target) {
    double ratio = peer->ms / ours->ms;
    printf("  Rastrum %-13s %3d thread%-3s %9.3f  %5.2fx %s (%.3f); target %gx %s\n", backend,
           threads, threads == 1 ? "" : "s", ours->ms, ratio, peer->player->name, peer->ms, target,
           ratio >= target ? "met" : "MISSED");
    if (json)
        fprintf(json,
                "%s\n  {\"case\": \"%s\", \"backend\": \"%s\", \"threads\": %d, \"ours_ms\": %.4f, "
                "\"peer\": \"%s\", \"peer_ms\": %.4f, \"target\": %g}",
                row_count ? "," : "", name, backend, threads, ours->ms, peer->player->name,
                peer->ms, target);
    row_count++;
    met_count += ratio >= target;
}

void report_close(void) {
    printf("\n%d of %d rows meet their targets.\n", met_count, row_count);
    if (json && (fputs("\n]\n", json) < 0 || fclose(json) != 0))
        die("cannot write the JSON file: %s", strerror(errno));
}
