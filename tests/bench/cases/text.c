// A page of proportional text in four colours. We lay it out as we draw; peers get each glyph
// placed and coloured.
#include "cases.h"

#include <math.h>

enum { GLYPH_COUNT = 94, FIRST_CODE = '!', CELL_WIDTH = 11, LINE_HEIGHT = 16, SPACE_WIDTH = 5 };
enum { ATLAS_WIDTH = GLYPH_COUNT * CELL_WIDTH, LONGEST_LINE = 1024 };

typedef struct Line {
    rst_paint paint;
    rst_text_layout layout;
    char text[LONGEST_LINE];
    int length;
} Line;

typedef struct Page {
    rst_image atlas;
    rst_font font;
    rst_glyph glyphs[GLYPH_COUNT];
    Line *lines;
    int line_count;
} Page;

// An antialiased stroke between two points of a glyph.
static void draw_stroke(uint8_t *atlas, rst_rect cell, Seed *seed) {
    rst_point ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i].x = random_between(seed, 0, 2) * (cell.width - 1) / 2;
        ends[i].y = random_between(seed, 0, 2) * (cell.height - 1) / 2;
    }
    double dx = ends[1].x - ends[0].x, dy = ends[1].y - ends[0].y;
    for (int y = 0; y < cell.height; y++) {
        for (int x = 0; x < cell.width; x++) {
            double px = x - ends[0].x, py = y - ends[0].y;
            double along = fmin(fmax((px * dx + py * dy) / fmax(dx * dx + dy * dy, 1), 0), 1);
            double ink = 255 * fmin(1.3 - hypot(px - along * dx, py - along * dy), 1);
            uint8_t *texel = &atlas[y * ATLAS_WIDTH + cell.x + x];
            if (ink > *texel) *texel = (uint8_t)ink;
        }
    }
}

static void create_font(Page *page, rst_renderer *renderer, Seed *seed) {
    uint8_t *atlas = allocate(LINE_HEIGHT, ATLAS_WIDTH);
    for (int i = 0; i < GLYPH_COUNT; i++) {
        rst_rect cell = {.x = i * CELL_WIDTH};
        cell.width = random_between(seed, 4, CELL_WIDTH - 1);
        cell.height = random_between(seed, 8, LINE_HEIGHT - 3);
        page->glyphs[i] = (rst_glyph){.code = FIRST_CODE + i,
                                      .advance = cell.width + 1,
                                      .source = cell,
                                      .offset_y = LINE_HEIGHT - 2 - cell.height};
        for (int stroke = 0; stroke < 4; stroke++) draw_stroke(atlas, cell, seed);
    }
    rst_image_desc image = {.struct_size = sizeof image,
                            .width = ATLAS_WIDTH,
                            .height = LINE_HEIGHT,
                            .format = RST_FORMAT_ALPHA8};
    check(rst_image_create(renderer, &image, atlas, LINE_HEIGHT * ATLAS_WIDTH, &page->atlas));
    rst_glyph table[GLYPH_COUNT + 1] = {[GLYPH_COUNT] = {.code = ' ', .advance = SPACE_WIDTH}};
    for (int i = 0; i < GLYPH_COUNT; i++) table[i] = page->glyphs[i];
    rst_font_desc font = {.struct_size = sizeof font, .atlas = page->atlas};
    check(rst_font_create(renderer, &font, table, LENGTH_OF(table), sizeof *table, &page->font));
}

// Also adds the line's glyphs to the stage's list, for the peers.
static void write_line(Stage *stage, int number, Seed *seed) {
    Page *page = stage->state;
    Line *line = &page->lines[number];
    line->paint = (rst_paint){.struct_size = sizeof(rst_paint), .index = 63 + number % 4 * 64};
    check(rst_palette_read(stage->renderer, stage->palette, line->paint.index, &line->paint.color,
                           1));
    line->layout = (rst_text_layout){
        .struct_size = sizeof(rst_text_layout), .font = page->font, .y = number * LINE_HEIGHT};
    for (int pen = 0; pen < stage->test->width + SCROLL_RANGE && line->length < LONGEST_LINE;) {
        if (random_between(seed, 0, 5) == 0) {
            line->text[line->length++] = ' ';
            pen += SPACE_WIDTH;
            continue;
        }
        const rst_glyph *glyph = &page->glyphs[random_between(seed, 0, GLYPH_COUNT - 1)];
        line->text[line->length++] = (char)glyph->code;
        rst_quad quad = {.image = page->atlas,
                         .source = glyph->source,
                         .x = pen,
                         .y = line->layout.y + glyph->offset_y,
                         .color = line->paint.color,
                         .index = line->paint.index};
        check(rst_list_append(stage->renderer, stage->list, &quad, 1, sizeof quad));
        pen += glyph->advance;
    }
}

static void load(Stage *stage) {
    Seed seed = 1;
    Page *page = stage->state = allocate(1, sizeof *page);
    create_font(page, stage->renderer, &seed);
    page->line_count = (stage->test->height + SCROLL_RANGE) / LINE_HEIGHT;
    page->lines = allocate(page->line_count, sizeof *page->lines);
    for (int i = 0; i < page->line_count; i++) write_line(stage, i, &seed);
}

static void draw(Stage *stage, int frame) {
    const Page *page = stage->state;
    scroll_over_list(stage, frame);
    stage_clear(stage);
    for (const Line *line = page->lines; line < page->lines + page->line_count; line++)
        check(rst_canvas_draw_text(stage->renderer, stage->canvas, &line->paint, &line->layout,
                                   line->text, line->length));
}

void run_text_cases(void) {
    static const Case cases[] = {
        {.name = "canvas-text-rgba", .tolerance = &BLEND_ROUNDING},
        {.name = "canvas-text-indexed", .tolerance = &EXACT, .indexed = true}};
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        Case test = cases[i];
        test.load = load;
        test.describe = scroll_over_list;
        test.draw = draw;
        test.target[CPU] = test.target[GPU] = USUAL_TARGET;
        run_small_and_large(test);
    }
}
