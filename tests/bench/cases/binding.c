// The same frame of 10,000 moving sprites from each language, against C. ../bindings/ has them.
#define _POSIX_C_SOURCE 200112L

#include "cases.h"
#include "harness/report.h"

#include <stdio.h>
#include <string.h>

static const double TARGET = 1 / 1.2;

static void race_language(const char *language) {
    char name[64], command[4096];
    snprintf(name, sizeof name, "binding-%s-1920x1080", language);
    if (!claim_own_race(name)) return;
    int folder_length = (int)(strrchr(__FILE__, '/') - __FILE__);
    snprintf(command, sizeof command, "'%.*s/../bindings/run' %s '%s/../release'", folder_length,
             __FILE__, language, BENCH_FOLDER);

    Entry ours = {0}, from_c = {.player = &(Player){.name = "the same from C"}};
    FILE *race = popen(command, "r");
    if (!race || fscanf(race, "%lf %lf", &ours.ms, &from_c.ms) != 2 || pclose(race) != 0)
        die("%s failed", command);
    printf("\n%s: 10000 sprites, 4.94 times overdraw\n", name);
    report_row(name, "software", 1, &ours, &from_c, TARGET);
}

void run_binding_cases(void) {
    static const char *const languages[] = {"cpp", "python", "csharp", "luajit"};
    for (int i = 0; i < LENGTH_OF(languages); i++) race_language(languages[i]);
}
