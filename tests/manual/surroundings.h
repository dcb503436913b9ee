// What a block of C in the manual may use without declaring it.

#include <rastrum.h>
#include <stdio.h>

extern rst_renderer *renderer;
extern rst_canvas canvas;
extern rst_list list;
extern rst_view view;
extern uint64_t ms;
extern const rst_quad *sprites;
extern size_t sprite_count;
