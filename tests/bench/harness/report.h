// The printed table and the JSON file.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "race.h"

// `json_path` may be null.
void report_open(const char *json_path);
// Prints a race's work, and the best set-up of each peer.
void report_peers(const Race *race);
void report_row(const char *name, const char *backend, int threads, const Entry *ours,
                const Entry *peer, double target);
void report_close(void);

#endif
