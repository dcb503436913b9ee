// Draws each group in sight once, under a scissor: what is solid from near to far, and then what is
// added.
#ifndef OPENGL_PAINTER_H
#define OPENGL_PAINTER_H

#include "sight.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

typedef struct Painter Painter;

// Loads a level, and binds a framebuffer whose first row is the top of the picture.
Painter *painter_create(const portal_level *level, rst_point size);

void painter_draw(Painter *painter, const TourStop *stop, const Window *windows, int count);

#endif
