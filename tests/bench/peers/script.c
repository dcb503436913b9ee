// Turns the lists that Rastrum draws into a script for the peers.
#include "script.h"

#include <SDL3/SDL.h>
#include <math.h>
#include <string.h>

enum { MAX_SPRITES = 1 << 15, SLOT_COUNT = 2 * MAX_SPRITES, MAX_TABLES = 16 };

// All that decides a sprite's pixels. It has no padding, so equal bytes mean equal looks.
typedef struct Look {
    // At the origin.
    rst_quad quad;
    // Its position is the part of a pixel by which zooming displaces the quad.
    rst_view view;
    uint64_t warped;
} Look;

typedef struct Recorder {
    Stage *model;
    Script *script;
    Look looks[MAX_SPRITES];
    // A hash table of sprite numbers, plus one.
    int slots[SLOT_COUNT];
    struct {
        rst_table table;
        int first_row;
        uint8_t entries[256 * 256];
    } tables[MAX_TABLES];
    // Of the frame being recorded.
    rst_view view;
    int visible;
    double area;
} Recorder;

// Sprites share a table, as they do in a port: copies would crowd the cache.
static const uint8_t *find_table(Recorder *recorder, const rst_quad *quad) {
    for (int i = 0; i < MAX_TABLES; i++) {
        uint8_t *entries = recorder->tables[i].entries;
        if (!recorder->tables[i].table.id) {
            recorder->tables[i].table = quad->table;
            recorder->tables[i].first_row = quad->table_row;
            check(rst_table_read(recorder->model->renderer, quad->table, quad->table_row, entries,
                                 sizeof recorder->tables[i].entries));
        }
        if (recorder->tables[i].table.id == quad->table.id &&
            recorder->tables[i].first_row == quad->table_row)
            return entries;
    }
    die("%s has too many blend tables", recorder->model->test->name);
    return NULL;
}

static int find_sprite(Recorder *recorder, const Look *look) {
    uint32_t slot = SDL_murmur3_32(look, sizeof *look, 0) % SLOT_COUNT;
    for (; recorder->slots[slot]; slot = (slot + 1) % SLOT_COUNT) {
        int known = recorder->slots[slot] - 1;
        if (memcmp(look, &recorder->looks[known], sizeof *look) == 0) return known;
    }
    Script *script = recorder->script;
    if (script->sprite_count == MAX_SPRITES) die("too many different sprites");
    int number = script->sprite_count++;
    recorder->slots[slot] = number + 1;
    recorder->looks[number] = *look;

    rst_quad quad = look->quad;
    quad.table = (rst_table){0};
    quad.table_row = 0;
    script->sprites[number] = sprite_bake(recorder->model, &quad, &look->view, !look->warped);
    if (quad.image.id && quad.image.id == recorder->model->edited.id) {
        rst_point size = recorder->model->edited_size;
        script->sprites[number].edited_size =
            (rst_point){(int)(size.x * look->view.zoom), (int)(size.y * look->view.zoom)};
    }
    if (look->quad.table.id) {
        script->sprites[number].table = find_table(recorder, &look->quad);
        script->has_tables = true;
    }
    return number;
}

// The size of a quad that is neither scaled nor turned.
static rst_point natural_size(rst_renderer *renderer, const rst_quad *quad) {
    if (!quad->image.id || quad->flags & RST_QUAD_REPEAT)
        return (rst_point){quad->width, quad->height};
    rst_image_desc desc = {.struct_size = sizeof desc};
    check(rst_image_get_desc(renderer, quad->image, &desc));
    rst_point size = {desc.width, desc.height};
    if (quad->source.width) size = (rst_point){quad->source.width, quad->source.height};
    return quad->flags & RST_QUAD_FLIP_DIAGONAL ? (rst_point){size.y, size.x} : size;
}

// Moves a quad's scaling and turning into a warp.
static Warp *take_warp(rst_quad *quad, rst_point size, rst_rect box) {
    Warp *warp = allocate(1, sizeof *warp);
    *warp = (Warp){.box = box,
                   .du_dx = (double)size.x / quad->width,
                   .dv_dy = (double)size.y / quad->height,
                   .turned = quad->flags & RST_QUAD_STEPPED,
                   .linear = quad->filter != RST_FILTER_NEAREST};
    if (warp->turned) {
        warp->du_dx = quad->du_dx / 65536.0, warp->dv_dx = quad->dv_dx / 65536.0;
        warp->du_dy = quad->du_dy / 65536.0, warp->dv_dy = quad->dv_dy / 65536.0;
        warp->u = quad->u / 65536.0 - (warp->du_dx + warp->du_dy) / 2;
        warp->v = quad->v / 65536.0 - (warp->dv_dx + warp->dv_dy) / 2;
    }
    quad->flags &= ~(uint32_t)RST_QUAD_STEPPED;
    quad->u = quad->v = quad->du_dx = quad->dv_dx = quad->du_dy = quad->dv_dy = 0;
    quad->filter = RST_FILTER_NEAREST;
    quad->width = size.x;
    quad->height = size.y;
    return warp;
}

// The target's pixels that a rectangle of world pixels touches.
static rst_rect project(const rst_view *view, rst_rect rect) {
    double left = (rect.x - view->x) * view->zoom, top = (rect.y - view->y) * view->zoom;
    int x = (int)floor(left), y = (int)floor(top);
    return (rst_rect){x, y, (int)ceil(left + rect.width * view->zoom) - x,
                      (int)ceil(top + rect.height * view->zoom) - y};
}

static void record_quad(Recorder *recorder, rst_quad quad, Shot *shot) {
    const rst_view *view = &recorder->view;
    const char *name = recorder->model->test->name;
    if (quad.flags & RST_QUAD_MARKER) return;
    if (quad.blend != RST_BLEND_OVER) die("%s: peers have no blend but source-over", name);
    rst_point size = natural_size(recorder->model->renderer, &quad);
    if (!quad.width && !quad.height) quad.width = size.x, quad.height = size.y;
    rst_rect whole = {quad.x, quad.y, quad.width, quad.height};
    rst_rect shown = quad.flags & RST_QUAD_CLIP ? intersect(whole, quad.clip) : whole;
    rst_rect box = project(view, shown), seen = intersect(box, view->viewport);
    if (!shown.width || !seen.width) return;
    recorder->visible++;
    recorder->area += (double)seen.width * seen.height;

    Placement placement = {0};
    Look look = {.view = {.zoom = view->zoom}};
    look.warped = quad.flags & RST_QUAD_STEPPED || quad.width != size.x || quad.height != size.y;
    if (look.warped) {
        if (view->zoom != 1 || quad.flags & RST_QUAD_CLIP || quad.mask.id)
            die("%s: peers cannot also zoom, clip or mask a scaled quad", name);
        placement.warp = take_warp(&quad, size, box);
        recorder->script->has_warps = true;
        recorder->script->has_turns |= placement.warp->turned;
        look.view.viewport = (rst_rect){0, 0, size.x, size.y};
    } else {
        look.view.x = view->x + box.x / view->zoom - quad.x;
        look.view.y = view->y + box.y / view->zoom - quad.y;
        look.view.viewport = (rst_rect){0, 0, box.width, box.height};
    }
    quad.clip = (rst_rect){0};
    if (quad.flags & RST_QUAD_CLIP)
        quad.clip = (rst_rect){shown.x - quad.x, shown.y - quad.y, shown.width, shown.height};
    quad.tag = quad.role = quad.x = quad.y = 0;
    look.quad = quad;
    placement.sprite = find_sprite(recorder, &look);

    const Sprite *sprite = &recorder->script->sprites[placement.sprite];
    if (!look.warped)
        box = (rst_rect){box.x + sprite->trim.x, box.y + sprite->trim.y, sprite->width,
                         sprite->height};
    placement.to = intersect(box, view->viewport);
    placement.from = (rst_point){placement.to.x - box.x, placement.to.y - box.y};
    if (placement.to.width) shot->placements[shot->count++] = placement;
}

static void record_frame(Recorder *recorder, int frame) {
    Stage *model = recorder->model;
    Script *script = recorder->script;
    model->test->describe(model, frame);
    recorder->view = model->view;
    recorder->view.zoom /= script->magnification;
    recorder->view.viewport = (rst_rect){0, 0, script->width, script->height};
    recorder->visible = 0;
    recorder->area = 0;

    size_t count;
    check(rst_list_get_count(model->renderer, model->list, &count));
    Shot *shot = &script->shots[frame];
    shot->placements = allocate(count, sizeof *shot->placements);
    for (size_t i = 0; i < count; i++) {
        rst_quad quad;
        check(rst_list_read(model->renderer, model->list, i, &quad, 1, sizeof quad));
        record_quad(recorder, quad, shot);
    }
    double overdraw = recorder->area / script->width / script->height;
    script->least_visible = SDL_min(script->least_visible, recorder->visible);
    script->least_overdraw = fmin(script->least_overdraw, overdraw);
}

Script *script_record(Stage *model, int magnification) {
    Script *script = allocate(1, sizeof *script);
    *script = (Script){.width = model->test->width / magnification,
                       .height = model->test->height / magnification,
                       .magnification = magnification,
                       .indexed = model->test->indexed,
                       .needs_clear = !model->covered,
                       .background = pack_color(model->background),
                       .sprites = allocate(MAX_SPRITES, sizeof(Sprite)),
                       .least_visible = RST_MAX_COUNT,
                       .least_overdraw = INFINITY};
    read_palette(model, script->palette);
    Recorder *recorder = allocate(1, sizeof *recorder);
    recorder->model = model;
    recorder->script = script;
    for (int frame = 0; frame < FRAME_COUNT; frame++) record_frame(recorder, frame);

    // Sprites that trimming emptied are never placed, but peers cannot create empty ones.
    for (int i = 0; i < script->sprite_count; i++) {
        Sprite *sprite = &script->sprites[i];
        if (!sprite->width || !sprite->height) sprite->width = sprite->height = 1;
    }
    return script;
}
