// The demo's own hospital: blocks of four rooms, with busy corridors between them.

#ifndef SCANLINE_OWN_HOSPITAL_H
#define SCANLINE_OWN_HOSPITAL_H

#include "hospital.h"

// Builds as many blocks as make `least_side` tiles a side, up to a limit.
bool own_hospital_build(hospital *hospital, int least_side, demo_error *error);

#endif
