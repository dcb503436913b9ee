#include "display.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

enum { RGB = 0xffffff };

static Display *display;
static XImage *shot;

bool display_open(void) { return (display = XOpenDisplay(NULL)) != NULL; }

uint32_t display_color(int x, int y) {
    return ((const uint32_t *)(const void *)(shot->data + y * shot->bytes_per_line))[x] & RGB;
}

static bool has_row(const uint32_t *row, int width, int left, int y) {
    // From the middle outward, as the ends are often bars that look like the desktop.
    for (int n = 0, x = width / 2; n < width; n++, x = (x + 1) % width)
        if (display_color(left + x, y) != (row[x] & RGB)) return false;
    return true;
}

static bool has_picture(const uint32_t *pixels, int width, int height, rst_point at) {
    for (int n = 0, y = height / 2; n < height; n++, y = (y + 1) % height)
        if (!has_row(pixels + y * width, width, at.x, at.y + y)) return false;
    return true;
}

bool display_find(const uint32_t *pixels, int width, int height, rst_point *at) {
    Screen *screen = DefaultScreenOfDisplay(display);
    if (shot) XDestroyImage(shot);
    shot = XGetImage(display, RootWindowOfScreen(screen), 0, 0, (unsigned)WidthOfScreen(screen),
                     (unsigned)HeightOfScreen(screen), AllPlanes, ZPixmap);
    for (at->y = 0; shot && at->y + height <= shot->height; at->y++)
        for (at->x = 0; at->x + width <= shot->width; at->x++)
            if (has_picture(pixels, width, height, *at)) return true;
    return false;
}

// Weston adds up motions, and learns where the pointer really is only when it enters its window. So
// the pointer comes by way of the screen's last column, which that leaves free.
void display_point_at(int x, int y) {
    int last = WidthOfScreen(DefaultScreenOfDisplay(display)) - 1;
    XWarpPointer(display, None, DefaultRootWindow(display), 0, 0, 0, 0, last, 0);
    XWarpPointer(display, None, DefaultRootWindow(display), 0, 0, 0, 0, x, y);
    XSync(display, False);
}

void display_park_pointer(void) {
    Screen *screen = DefaultScreenOfDisplay(display);
    static bool is_left = true;
    is_left = !is_left;
    display_point_at(is_left ? 0 : WidthOfScreen(screen) - 2, HeightOfScreen(screen) - 1);
}
