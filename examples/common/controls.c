#include "controls.h"

// A quad with a side longer than this is ground, of which only one square lights up.
enum { LONGEST_THING = 128, GROUND_SQUARE = 16 };

static double or_one(double factor) { return factor > 0 ? factor : 1; }

rst_view controls_move_view(const demo_controls *controls, rst_view view) {
    double own = or_one(view.zoom), shrinkage = 1 - 1 / or_one(controls->zoom);
    view.x += (controls->pan_x + view.viewport.width * shrinkage / 2) / own;
    view.y += (controls->pan_y + view.viewport.height * shrinkage / 2) / own;
    view.zoom = own * or_one(controls->zoom);
    return view;
}

rst_layer controls_move_layer(const demo_controls *controls, rst_layer layer, rst_point output) {
    double zoom = or_one(controls->zoom);
    layer.area = (rst_rect){(int32_t)(output.x * (1 - zoom) / 2 - controls->pan_x * zoom),
                            (int32_t)(output.y * (1 - zoom) / 2 - controls->pan_y * zoom),
                            (int32_t)(output.x * zoom + 0.99), (int32_t)(output.y * zoom + 0.99)};
    layer.scale = or_one(layer.scale) * zoom;
    return layer;
}

demo_controls controls_on_layer(const demo_controls *controls, rst_renderer *renderer,
                                const rst_layer *layer, rst_point output, demo_error *error) {
    demo_controls moved = *controls;
    rst_output size = {.struct_size = sizeof size, .width = output.x, .height = output.y};
    uint32_t is_shown = 0;
    if (controls->has_pointer)
        demo_check(error, rst_layer_get_texel(renderer, &size, layer, sizeof *layer,
                                              controls->pointer, &moved.pointer, &is_shown));
    moved.has_pointer = is_shown;
    return moved;
}

// The same shape, as a glow.
static rst_quad glow_of(rst_quad quad) {
    quad.flags &= ~(uint32_t)(RST_QUAD_TINT | RST_QUAD_COLOR_FROM_INDEX);
    if (quad.image.id) quad.flags |= RST_QUAD_SILHOUETTE;
    quad.color = (rst_color){90, 80, 30, 255};
    quad.blend = RST_BLEND_ADD;
    quad.transparency = 0;
    return quad;
}

static bool is_ground(const rst_quad *quad, rst_renderer *renderer) {
    rst_image_desc image = {.struct_size = sizeof image};
    if (quad->width) return quad->width > LONGEST_THING || quad->height > LONGEST_THING;
    if (quad->source.width)
        return quad->source.width > LONGEST_THING || quad->source.height > LONGEST_THING;
    return quad->image.id && rst_image_get_desc(renderer, quad->image, &image) == RST_OK &&
           (image.width > LONGEST_THING || image.height > LONGEST_THING);
}

// Where the square starts that holds a world position, in squares laid from `origin`.
static int32_t square_at(double position, int32_t origin) {
    return origin + (int32_t)((position - origin) / GROUND_SQUARE) * GROUND_SQUARE;
}

void controls_highlight(const demo_controls *controls, rst_renderer *renderer, rst_canvas canvas,
                        const rst_view *view, rst_list list, demo_error *error) {
    rst_hit hit = {.index = -1};
    size_t count = 0;
    if (controls->has_pointer)
        demo_check(error, rst_canvas_pick(renderer, canvas, list, controls->pointer, &hit));
    if (hit.index < 0 || hit.role == RST_ROLE_BACKGROUND || hit.role == RST_ROLE_BAR) return;
    demo_check(error, rst_list_get_count(renderer, list, &count));

    // An entity's parts share its tag. Each glow goes straight after its part, so that what hides
    // the one hides the other.
    bool has_parts = hit.role == RST_ROLE_ENTITY && hit.tag != 0;
    size_t first = has_parts ? 0 : (size_t)hit.index, end = has_parts ? count : first + 1;
    for (size_t at = end; at-- > first && demo_ok(error);) {
        rst_quad part = {0};
        demo_check(error, rst_list_read(renderer, list, at, &part, 1, sizeof part));
        if (part.tag != hit.tag || part.role != hit.role) continue;
        rst_quad glow = glow_of(part);
        if (!has_parts && is_ground(&part, renderer)) {
            double zoom = or_one(view->zoom);
            glow.flags |= RST_QUAD_CLIP;
            glow.clip = (rst_rect){square_at(view->x + (controls->pointer.x + 0.5) / zoom, part.x),
                                   square_at(view->y + (controls->pointer.y + 0.5) / zoom, part.y),
                                   GROUND_SQUARE, GROUND_SQUARE};
        }
        demo_check(error, rst_list_insert(renderer, list, at + 1, &glow, 1, sizeof glow));
    }
}
