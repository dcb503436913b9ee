#define _POSIX_C_SOURCE 200809L
#include "opengl.h"

#include <SDL3/SDL.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM BENCH_FOLDER "/opengl-peer"

extern char **environ;

typedef struct Remote {
    Player player;
    char setup[PEER_NAME_SIZE + 48];
    size_t picture_size;
    pid_t process;
    FILE *requests, *answers;
} Remote;

static void receive(Remote *remote, void *answer, size_t size) {
    if (fread(answer, size, 1, remote->answers) != 1) die("%s stopped", PROGRAM);
}

static void ask(Remote *remote, int request, void *answer, size_t size) {
    fputc(request, remote->requests);
    fflush(remote->requests);
    receive(remote, answer, size);
}

static void draw(Player *self, int frame) {
    double ms;
    ask((Remote *)self, frame, &ms, sizeof ms);
    race_report_ms(ms);
}

static void read_pixels(Player *self, uint32_t *pixels) {
    ask((Remote *)self, PEER_SEND_PIXELS, pixels, ((Remote *)self)->picture_size);
}

static void destroy(Player *self) {
    Remote *remote = (Remote *)self;
    fclose(remote->requests);
    fclose(remote->answers);
    waitpid(remote->process, NULL, 0);
}

// No later process may hold an end, or this one would never see its input close.
static void open_pipe(int ends[2]) {
    if (pipe(ends) != 0) die("cannot make a pipe");
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
}

static void start(Remote *remote, const char *command) {
    int to[2], from[2];
    open_pipe(to);
    open_pipe(from);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO);
    char *arguments[] = {"sh", "-c", (char *)command, PROGRAM, NULL};
    if (posix_spawnp(&remote->process, "sh", &actions, NULL, arguments, environ) != 0)
        die("cannot start %s", PROGRAM);
    posix_spawn_file_actions_destroy(&actions);
    close(to[0]);
    close(from[1]);
    remote->requests = fdopen(to[1], "wb");
    remote->answers = fdopen(from[0], "rb");
}

// llvmpipe's threads only fill pixels. The calling thread comes on top of them, and with none it
// does everything.
static void enter(Race *race, int level, int cores, int fill_threads, Device device) {
    const Case *test = race->test;
    Remote *remote = allocate(1, sizeof *remote);
    char command[96], name[PEER_NAME_SIZE];
    snprintf(command, sizeof command, "LP_NUM_THREADS=%d exec \"$0\" %d %d %d %d", fill_threads,
             level, test->width, test->height, cores);
    start(remote, command);
    receive(remote, name, sizeof name);
    snprintf(remote->setup, sizeof remote->setup, "LP_NUM_THREADS=%d, %d core%s; %s", fill_threads,
             cores, cores == 1 ? "" : "s", name);
    remote->picture_size = sizeof(uint32_t) * test->width * test->height;
    remote->player = (Player){"OpenGL on llvmpipe", remote->setup, draw, read_pixels, destroy};
    race_enter(race, &remote->player, test->tolerance)->threads = device == CPU ? cores : 0;
}

void enter_opengl_peers(Race *race, int level, Device device) {
    // A Vulkan driver on the CPU takes every core too.
    int cores = SDL_min(SDL_GetNumLogicalCPUCores(), RST_MAX_THREADS);
    if (device == CPU || cores == 1) {
        enter(race, level, 1, 0, device);
        enter(race, level, 1, 1, device);
    }
    if (cores > 1) enter(race, level, cores, cores, device);
}
