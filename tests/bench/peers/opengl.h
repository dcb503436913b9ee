// The peer of the portal cases: the program in opengl/. Each set-up is a process of its own, since
// llvmpipe reads its number of threads once.
//
//     opengl-peer LEVEL WIDTH HEIGHT CORES
//
// LEVEL is a TourLevel. It confines itself to one core if CORES is 1. It writes a name, and then
// answers each byte that it reads: a frame's number by drawing it and writing the milliseconds that
// took, as a double; and PEER_SEND_PIXELS with the picture.
#ifndef BENCH_OPENGL_H
#define BENCH_OPENGL_H

#include "harness/race.h"

enum { PEER_NAME_SIZE = 128, PEER_SEND_PIXELS = 255 };

void enter_opengl_peers(Race *race, int level, Device device);

#endif
