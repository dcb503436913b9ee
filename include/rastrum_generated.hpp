// Generated from rastrum.h by ffi/bindings/generate. Do not edit.
// Part of rastrum.hpp, which is the one to include. rastrum.h describes each call.

// A struct with its own size and its arrays' element sizes filled in, as each call does.
inline rst_stats sized(rst_stats value) {
    value.struct_size = sizeof(rst_stats);
    return value;
}
inline rst_renderer_desc sized(rst_renderer_desc value) {
    value.struct_size = sizeof(rst_renderer_desc);
    return value;
}
inline rst_backend_info sized(rst_backend_info value) {
    value.struct_size = sizeof(rst_backend_info);
    return value;
}
inline rst_image_desc sized(rst_image_desc value) {
    value.struct_size = sizeof(rst_image_desc);
    return value;
}
inline rst_transfer sized(rst_transfer value) {
    value.struct_size = sizeof(rst_transfer);
    return value;
}
inline rst_table_recipe sized(rst_table_recipe value) {
    value.struct_size = sizeof(rst_table_recipe);
    return value;
}
inline rst_canvas_desc sized(rst_canvas_desc value) {
    value.struct_size = sizeof(rst_canvas_desc);
    return value;
}
inline rst_paint sized(rst_paint value) {
    value.struct_size = sizeof(rst_paint);
    return value;
}
inline rst_gradient sized(rst_gradient value) {
    value.struct_size = sizeof(rst_gradient);
    return value;
}
inline rst_font_desc sized(rst_font_desc value) {
    value.struct_size = sizeof(rst_font_desc);
    return value;
}
inline rst_text_layout sized(rst_text_layout value) {
    value.struct_size = sizeof(rst_text_layout);
    return value;
}
inline rst_output sized(rst_output value) {
    value.struct_size = sizeof(rst_output);
    return value;
}
inline rst_window_desc sized(rst_window_desc value) {
    value.struct_size = sizeof(rst_window_desc);
    return value;
}
inline rst_scanline_desc sized(rst_scanline_desc value) {
    value.struct_size = sizeof(rst_scanline_desc);
    return value;
}
inline rst_scanline_frame sized(rst_scanline_frame value) {
    value.struct_size = sizeof(rst_scanline_frame);
    return value;
}
inline rst_scanline_cast sized(rst_scanline_cast value) {
    value.struct_size = sizeof(rst_scanline_cast);
    value.entity_size = sizeof(rst_entity);
    value.element_size = sizeof(rst_element);
    return value;
}
inline rst_blocks_desc sized(rst_blocks_desc value) {
    value.struct_size = sizeof(rst_blocks_desc);
    return value;
}
inline rst_blocks_frame sized(rst_blocks_frame value) {
    value.struct_size = sizeof(rst_blocks_frame);
    return value;
}
inline rst_blocks_cast sized(rst_blocks_cast value) {
    value.struct_size = sizeof(rst_blocks_cast);
    value.body_size = sizeof(rst_body);
    value.quad_size = sizeof(rst_quad);
    return value;
}
inline rst_elevation_desc sized(rst_elevation_desc value) {
    value.struct_size = sizeof(rst_elevation_desc);
    return value;
}
inline rst_tileset_desc sized(rst_tileset_desc value) {
    value.struct_size = sizeof(rst_tileset_desc);
    return value;
}
inline rst_blockset_desc sized(rst_blockset_desc value) {
    value.struct_size = sizeof(rst_blockset_desc);
    return value;
}
inline rst_layout_desc sized(rst_layout_desc value) {
    value.struct_size = sizeof(rst_layout_desc);
    return value;
}
inline rst_map_desc sized(rst_map_desc value) {
    value.struct_size = sizeof(rst_map_desc);
    return value;
}
inline rst_elevation_frame sized(rst_elevation_frame value) {
    value.struct_size = sizeof(rst_elevation_frame);
    return value;
}
inline rst_elevation_stats sized(rst_elevation_stats value) {
    value.struct_size = sizeof(rst_elevation_stats);
    return value;
}
inline rst_elevation_overlay sized(rst_elevation_overlay value) {
    value.struct_size = sizeof(rst_elevation_overlay);
    return value;
}
inline rst_elevation_cast sized(rst_elevation_cast value) {
    value.struct_size = sizeof(rst_elevation_cast);
    value.object_size = sizeof(rst_object);
    return value;
}
inline rst_playfield_desc sized(rst_playfield_desc value) {
    value.struct_size = sizeof(rst_playfield_desc);
    return value;
}
inline rst_stamp sized(rst_stamp value) {
    value.struct_size = sizeof(rst_stamp);
    return value;
}
inline rst_playfield_frame sized(rst_playfield_frame value) {
    value.struct_size = sizeof(rst_playfield_frame);
    return value;
}
inline rst_playfield_cast sized(rst_playfield_cast value) {
    value.struct_size = sizeof(rst_playfield_cast);
    value.sprite_size = sizeof(rst_quad);
    value.stroke_size = sizeof(rst_stroke);
    value.bar_size = sizeof(rst_quad);
    return value;
}
inline rst_scenery sized(rst_scenery value) {
    value.struct_size = sizeof(rst_scenery);
    return value;
}
inline rst_texture_desc sized(rst_texture_desc value) {
    value.struct_size = sizeof(rst_texture_desc);
    return value;
}
inline rst_mesh_pass sized(rst_mesh_pass value) {
    value.struct_size = sizeof(rst_mesh_pass);
    value.draw_size = sizeof(rst_mesh_draw);
    value.light_size = sizeof(rst_light);
    value.aperture_size = sizeof(rst_aperture);
    return value;
}
inline rst_portals_desc sized(rst_portals_desc value) {
    value.struct_size = sizeof(rst_portals_desc);
    return value;
}
inline rst_portals_frame sized(rst_portals_frame value) {
    value.struct_size = sizeof(rst_portals_frame);
    return value;
}
inline rst_group_desc sized(rst_group_desc value) {
    value.struct_size = sizeof(rst_group_desc);
    value.part_size = sizeof(rst_mesh_draw);
    value.portal_size = sizeof(rst_portal);
    return value;
}
inline rst_portals_cast sized(rst_portals_cast value) {
    value.struct_size = sizeof(rst_portals_cast);
    value.model_size = sizeof(rst_model);
    value.polygon_size = sizeof(rst_polygon);
    value.particle_size = sizeof(rst_particle);
    value.piece_size = sizeof(rst_piece);
    value.light_size = sizeof(rst_light);
    return value;
}
inline rst_tiled_frame sized(rst_tiled_frame value) {
    value.struct_size = sizeof(rst_tiled_frame);
    return value;
}
inline rst_tiled_desc sized(rst_tiled_desc value) {
    value.struct_size = sizeof(rst_tiled_desc);
    return value;
}
inline rst_tiled_info sized(rst_tiled_info value) {
    value.struct_size = sizeof(rst_tiled_info);
    return value;
}
inline rst_tiled_layer sized(rst_tiled_layer value) {
    value.struct_size = sizeof(rst_tiled_layer);
    return value;
}
inline rst_tiled_object sized(rst_tiled_object value) {
    value.struct_size = sizeof(rst_tiled_object);
    return value;
}
inline rst_tiled_tile sized(rst_tiled_tile value) {
    value.struct_size = sizeof(rst_tiled_tile);
    return value;
}
inline rst_tiled_property sized(rst_tiled_property value) {
    value.struct_size = sizeof(rst_tiled_property);
    return value;
}
template <typename T> std::optional<T> sized(const std::optional<T> &value) {
    return value ? std::optional<T>(sized(*value)) : std::nullopt;
}

// Owns a game's images, palettes, tables, canvases, lists and scenes, and draws with one backend.
class Renderer : public detail::Shared {
  public:
    using Shared::Shared;
    static Result<Renderer> create(std::optional<rst_renderer_desc> desc = {}) {
        rst_renderer * out{};
        const rst_status status = rst_renderer_create(detail::address(sized(desc)), &out);
        return detail::result(status, Renderer(out));
    }
    Result<void> set_memory_budget(uint64_t bytes) const {
        return detail::result(rst_renderer_set_memory_budget(renderer_.get(), bytes));
    }
    Result<uint64_t> get_memory_used() const {
        uint64_t out{};
        const rst_status status = rst_renderer_get_memory_used(renderer_.get(), &out);
        return detail::result(status, out);
    }
    Result<rst_stats> get_stats() const {
        rst_stats out = sized(rst_stats{});
        const rst_status status = rst_renderer_get_stats(renderer_.get(), &out);
        return detail::result(status, out);
    }
    Result<rst_stats> get_frame_stats() const {
        rst_stats out = sized(rst_stats{});
        const rst_status status = rst_renderer_get_frame_stats(renderer_.get(), &out);
        return detail::result(status, out);
    }
    Result<void> flush() const {
        return detail::result(rst_renderer_flush(renderer_.get()));
    }
    Result<void> finish() const {
        return detail::result(rst_renderer_finish(renderer_.get()));
    }
    Result<void> set_backend(rst_backend backend) const {
        return detail::result(rst_renderer_set_backend(renderer_.get(), backend));
    }
    Result<void> set_adapter(rst_backend backend, uint32_t adapter) const {
        return detail::result(rst_renderer_set_adapter(renderer_.get(), backend, adapter));
    }
    Result<rst_backend_info> get_backend() const {
        rst_backend_info out = sized(rst_backend_info{});
        const rst_status status = rst_renderer_get_backend(renderer_.get(), &out);
        return detail::result(status, out);
    }
    Result<size_t> take_lost_images(Span<rst_image> images) const {
        size_t count{};
        const rst_status status = rst_renderer_take_lost_images(renderer_.get(), images.data(), images.size(), &count);
        return detail::result(status, count);
    }
    Result<void> quad_transform(Span<const rst_transform> transforms, Span<rst_quad> quads) const {
        if (transforms.size() != quads.size()) return detail::refuse("rst_quad_transform: transforms and quads differ in length");
        return detail::result(rst_quad_transform(renderer_.get(), transforms.data(), quads.data(), quads.size(), quads.element_size()));
    }
    Result<rst_text_size> text_measure(std::optional<rst_text_layout> layout, std::string_view text) const {
        rst_text_size out{};
        const rst_status status = rst_text_measure(renderer_.get(), detail::address(sized(layout)), text.data(), text.size(), &out);
        return detail::result(status, out);
    }
    Result<void> compose(const rst_output &output, Span<const rst_layer> layers, Span<void> pixels) const {
        return detail::result(rst_renderer_compose(renderer_.get(), detail::address(sized(output)), layers.data(), layers.size(), layers.element_size(), pixels.data(), pixels.size_bytes()));
    }
    Result<rst_rect> layer_get_rect(const rst_output &output, const rst_layer &layer) const {
        rst_rect out{};
        const rst_status status = rst_layer_get_rect(renderer_.get(), detail::address(sized(output)), &layer, sizeof(rst_layer), &out);
        return detail::result(status, out);
    }
    Result<std::tuple<rst_point, uint32_t>> layer_get_texel(const rst_output &output, const rst_layer &layer, rst_point pixel) const {
        rst_point out{};
        uint32_t is_shown{};
        const rst_status status = rst_layer_get_texel(renderer_.get(), detail::address(sized(output)), &layer, sizeof(rst_layer), pixel, &out, &is_shown);
        return detail::result(status, std::make_tuple(out, is_shown));
    }
    Result<void> attach_window(const rst_window_desc &desc) const {
        return detail::result(rst_renderer_attach_window(renderer_.get(), detail::address(sized(desc))));
    }
    Result<void> detach_window() const {
        return detail::result(rst_renderer_detach_window(renderer_.get()));
    }
    Result<void> set_vsync(uint32_t is_on) const {
        return detail::result(rst_renderer_set_vsync(renderer_.get(), is_on));
    }
    Result<void> set_queue_length(uint32_t frames) const {
        return detail::result(rst_renderer_set_queue_length(renderer_.get(), frames));
    }
    Result<void> present(const rst_output &output, Span<const rst_layer> layers) const {
        return detail::result(rst_renderer_present(renderer_.get(), detail::address(sized(output)), layers.data(), layers.size(), layers.element_size()));
    }
};

// Pixels owned by a renderer: a sprite, a sheet, a mask or a target. Zero is null.
class Image : public detail::Owner<Image, rst_image> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_image handle) {
        rst_image_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<Image> create(const Renderer &renderer, const rst_image_desc &desc, Span<const void> pixels = {}) {
        rst_image out{};
        const rst_status status = rst_image_create(renderer.get(), detail::address(sized(desc)), pixels.data(), pixels.size_bytes(), &out);
        return detail::result(status, Image(renderer, out));
    }
    Result<rst_image_desc> get_desc() const {
        rst_image_desc out = sized(rst_image_desc{});
        const rst_status status = rst_image_get_desc(renderer_.get(), handle_, &out);
        return detail::result(status, out);
    }
    Result<void> update(std::optional<rst_transfer> transfer, Span<const void> pixels) const {
        return detail::result(rst_image_update(renderer_.get(), handle_, detail::address(sized(transfer)), pixels.data(), pixels.size_bytes()));
    }
    Result<void> read(std::optional<rst_transfer> transfer, Span<void> pixels) const {
        return detail::result(rst_image_read(renderer_.get(), handle_, detail::address(sized(transfer)), pixels.data(), pixels.size_bytes()));
    }
    Result<void> copy(rst_rect area, rst_image destination, rst_point at) const {
        return detail::result(rst_image_copy(renderer_.get(), handle_, area, destination, at));
    }
    Result<uint8_t> get_coverage(rst_point texel) const {
        uint8_t out{};
        const rst_status status = rst_image_get_coverage(renderer_.get(), handle_, texel, &out);
        return detail::result(status, out);
    }
};

// 256 colours. Zero is null.
class Palette : public detail::Owner<Palette, rst_palette> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_palette handle) {
        rst_palette_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<Palette> create(const Renderer &renderer, Span<const rst_color> colors) {
        rst_palette out{};
        const rst_status status = rst_palette_create(renderer.get(), colors.data(), colors.size(), &out);
        return detail::result(status, Palette(renderer, out));
    }
    Result<void> update(uint32_t first, Span<const rst_color> colors) const {
        return detail::result(rst_palette_update(renderer_.get(), handle_, first, colors.data(), colors.size()));
    }
    Result<void> rotate(uint32_t first, uint32_t count, int32_t steps) const {
        return detail::result(rst_palette_rotate(renderer_.get(), handle_, first, count, steps));
    }
    Result<void> read(uint32_t first, Span<rst_color> colors) const {
        return detail::result(rst_palette_read(renderer_.get(), handle_, first, colors.data(), colors.size()));
    }
};

// Rows of 256 indices: a remap is one row, light levels are several, a blend table is 256.
// Zero is null.
class Table : public detail::Owner<Table, rst_table> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_table handle) {
        rst_table_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<Table> create(const Renderer &renderer, uint32_t rows, Span<const uint8_t> entries = {}) {
        rst_table out{};
        const rst_status status = rst_table_create(renderer.get(), rows, entries.data(), entries.size(), &out);
        return detail::result(status, Table(renderer, out));
    }
    Result<void> update(uint32_t first_row, Span<const uint8_t> entries) const {
        return detail::result(rst_table_update(renderer_.get(), handle_, first_row, entries.data(), entries.size()));
    }
    Result<void> read(uint32_t first_row, Span<uint8_t> entries) const {
        return detail::result(rst_table_read(renderer_.get(), handle_, first_row, entries.data(), entries.size()));
    }
    Result<void> build(const rst_table_recipe &recipe) const {
        return detail::result(rst_table_build(renderer_.get(), handle_, detail::address(sized(recipe))));
    }
};

// A way of drawing on one target: a view, a clip stack and a default palette. Zero is null.
class Canvas : public detail::Owner<Canvas, rst_canvas> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_canvas handle) {
        rst_canvas_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<Canvas> create(const Renderer &renderer, const rst_canvas_desc &desc) {
        rst_canvas out{};
        const rst_status status = rst_canvas_create(renderer.get(), detail::address(sized(desc)), &out);
        return detail::result(status, Canvas(renderer, out));
    }
    Result<void> set_view(std::optional<rst_view> view = {}) const {
        return detail::result(rst_canvas_set_view(renderer_.get(), handle_, detail::address(view)));
    }
    Result<void> set_palette(rst_palette palette) const {
        return detail::result(rst_canvas_set_palette(renderer_.get(), handle_, palette));
    }
    Result<void> push_clip(rst_rect clip) const {
        return detail::result(rst_canvas_push_clip(renderer_.get(), handle_, clip));
    }
    Result<void> pop_clip() const {
        return detail::result(rst_canvas_pop_clip(renderer_.get(), handle_));
    }
    Result<void> draw_quads(Span<const rst_quad> quads) const {
        return detail::result(rst_canvas_draw_quads(renderer_.get(), handle_, quads.data(), quads.size(), quads.element_size()));
    }
    Result<void> draw_list(rst_list list) const {
        return detail::result(rst_canvas_draw_list(renderer_.get(), handle_, list));
    }
    Result<rst_hit> pick(rst_list list, rst_point pixel) const {
        rst_hit out{};
        const rst_status status = rst_canvas_pick(renderer_.get(), handle_, list, pixel, &out);
        return detail::result(status, out);
    }
    Result<void> clear(rst_color color, uint8_t index) const {
        return detail::result(rst_canvas_clear(renderer_.get(), handle_, color, index));
    }
    Result<void> fill_rect(const rst_paint &paint, rst_rect area) const {
        return detail::result(rst_canvas_fill_rect(renderer_.get(), handle_, detail::address(sized(paint)), area));
    }
    Result<void> fill_checker(const rst_paint &paint, rst_rect area) const {
        return detail::result(rst_canvas_fill_checker(renderer_.get(), handle_, detail::address(sized(paint)), area));
    }
    Result<void> fill_gradient(const rst_gradient &gradient) const {
        return detail::result(rst_canvas_fill_gradient(renderer_.get(), handle_, detail::address(sized(gradient))));
    }
    Result<void> draw_outline(const rst_paint &paint, rst_rect area, int32_t thickness) const {
        return detail::result(rst_canvas_draw_outline(renderer_.get(), handle_, detail::address(sized(paint)), area, thickness));
    }
    Result<void> draw_lines(const rst_paint &paint, Span<const rst_line> lines) const {
        return detail::result(rst_canvas_draw_lines(renderer_.get(), handle_, detail::address(sized(paint)), lines.data(), lines.size(), lines.element_size()));
    }
    Result<void> draw_text(const rst_paint &paint, std::optional<rst_text_layout> layout, std::string_view text) const {
        return detail::result(rst_canvas_draw_text(renderer_.get(), handle_, detail::address(sized(paint)), detail::address(sized(layout)), text.data(), text.size()));
    }
    Result<void> draw_meshes(const rst_mesh_pass &pass) const {
        return detail::result(rst_canvas_draw_meshes(renderer_.get(), handle_, detail::address(sized(pass))));
    }
    Result<void> draw_mesh_list(rst_mesh_list list) const {
        return detail::result(rst_canvas_draw_mesh_list(renderer_.get(), handle_, list));
    }
};

// Quads in drawing order. Zero is null.
class List : public detail::Owner<List, rst_list> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_list handle) {
        rst_list_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<List> create(const Renderer &renderer) {
        rst_list out{};
        const rst_status status = rst_list_create(renderer.get(), &out);
        return detail::result(status, List(renderer, out));
    }
    Result<void> clear() const {
        return detail::result(rst_list_clear(renderer_.get(), handle_));
    }
    Result<void> append(Span<const rst_quad> quads) const {
        return detail::result(rst_list_append(renderer_.get(), handle_, quads.data(), quads.size(), quads.element_size()));
    }
    Result<void> insert(size_t index, Span<const rst_quad> quads) const {
        return detail::result(rst_list_insert(renderer_.get(), handle_, index, quads.data(), quads.size(), quads.element_size()));
    }
    Result<size_t> get_count() const {
        size_t out{};
        const rst_status status = rst_list_get_count(renderer_.get(), handle_, &out);
        return detail::result(status, out);
    }
    Result<void> read(size_t first, Span<rst_quad> quads) const {
        return detail::result(rst_list_read(renderer_.get(), handle_, first, quads.data(), quads.size(), quads.element_size()));
    }
};

// A bitmap font. Zero is the built-in 8x8 ASCII font.
class Font : public detail::Owner<Font, rst_font> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_font handle) {
        rst_font_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<Font> create(const Renderer &renderer, const rst_font_desc &desc, Span<const rst_glyph> glyphs) {
        rst_font out{};
        const rst_status status = rst_font_create(renderer.get(), detail::address(sized(desc)), glyphs.data(), glyphs.size(), glyphs.element_size(), &out);
        return detail::result(status, Font(renderer, out));
    }
};

// An isometric map and its sprites. Zero is null.
class Scanline : public detail::Owner<Scanline, rst_scanline> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_scanline handle) {
        rst_scanline_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<Scanline> create(const Renderer &renderer, const rst_scanline_desc &desc) {
        rst_scanline out{};
        const rst_status status = rst_scanline_create(renderer.get(), detail::address(sized(desc)), &out);
        return detail::result(status, Scanline(renderer, out));
    }
    Result<void> set_sprites(uint32_t first, Span<const rst_scanline_sprite> sprites) const {
        return detail::result(rst_scanline_set_sprites(renderer_.get(), handle_, first, sprites.data(), sprites.size(), sprites.element_size()));
    }
    Result<void> set_elements(Span<const rst_element> elements) const {
        return detail::result(rst_scanline_set_elements(renderer_.get(), handle_, elements.data(), elements.size(), elements.element_size()));
    }
    Result<void> set_shadow(rst_shadow shadow, std::optional<rst_quad> quad = {}) const {
        return detail::result(rst_scanline_set_shadow(renderer_.get(), handle_, shadow, detail::address(quad), sizeof(rst_quad)));
    }
    Result<void> set_tiles(rst_rect area, Span<const rst_tile> tiles) const {
        return detail::result(rst_scanline_set_tiles(renderer_.get(), handle_, area, tiles.data(), tiles.size(), tiles.element_size()));
    }
    Result<void> get_tiles(rst_rect area, Span<rst_tile> tiles) const {
        return detail::result(rst_scanline_get_tiles(renderer_.get(), handle_, area, tiles.data(), tiles.size(), tiles.element_size()));
    }
    Result<rst_point> tile_to_world(rst_point tile) const {
        rst_point out{};
        const rst_status status = rst_scanline_tile_to_world(renderer_.get(), handle_, tile, &out);
        return detail::result(status, out);
    }
    Result<rst_point> world_to_tile(rst_point pixel) const {
        rst_point out{};
        const rst_status status = rst_scanline_world_to_tile(renderer_.get(), handle_, pixel, &out);
        return detail::result(status, out);
    }
    Result<void> fill_list(const rst_scanline_frame &frame, std::optional<rst_scanline_cast> cast, rst_list list) const {
        return detail::result(rst_scanline_fill_list(renderer_.get(), handle_, detail::address(sized(frame)), detail::address(sized(cast)), list));
    }
};

// A world of stacked blocks and their pictures. Zero is null.
class Blocks : public detail::Owner<Blocks, rst_blocks> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_blocks handle) {
        rst_blocks_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<Blocks> create(const Renderer &renderer, const rst_blocks_desc &desc) {
        rst_blocks out{};
        const rst_status status = rst_blocks_create(renderer.get(), detail::address(sized(desc)), &out);
        return detail::result(status, Blocks(renderer, out));
    }
    Result<void> set_kinds(uint32_t first, Span<const rst_block_kind> kinds) const {
        return detail::result(rst_blocks_set_kinds(renderer_.get(), handle_, first, kinds.data(), kinds.size(), kinds.element_size()));
    }
    Result<void> set_cells(rst_bounds bounds, Span<const uint16_t> cells) const {
        return detail::result(rst_blocks_set_cells(renderer_.get(), handle_, bounds, cells.data(), cells.size()));
    }
    Result<void> get_cells(rst_bounds bounds, Span<uint16_t> cells) const {
        return detail::result(rst_blocks_get_cells(renderer_.get(), handle_, bounds, cells.data(), cells.size()));
    }
    Result<rst_point3> cell_to_position(rst_point3 cell) const {
        rst_point3 out{};
        const rst_status status = rst_blocks_cell_to_position(renderer_.get(), handle_, cell, &out);
        return detail::result(status, out);
    }
    Result<rst_point3> position_to_cell(rst_point3 position) const {
        rst_point3 out{};
        const rst_status status = rst_blocks_position_to_cell(renderer_.get(), handle_, position, &out);
        return detail::result(status, out);
    }
    Result<rst_point> position_to_world(uint32_t rotation, rst_point3 position) const {
        rst_point out{};
        const rst_status status = rst_blocks_position_to_world(renderer_.get(), handle_, rotation, position, &out);
        return detail::result(status, out);
    }
    Result<rst_point3> world_to_position(uint32_t rotation, rst_point pixel, int32_t z) const {
        rst_point3 out{};
        const rst_status status = rst_blocks_world_to_position(renderer_.get(), handle_, rotation, pixel, z, &out);
        return detail::result(status, out);
    }
    Result<void> fill_list(const rst_blocks_frame &frame, std::optional<rst_blocks_cast> cast, rst_list list) const {
        return detail::result(rst_blocks_fill_list(renderer_.get(), handle_, detail::address(sized(frame)), detail::address(sized(cast)), list));
    }
};

// The part of an elevation world that is around one view. Zero is null.
class Elevation : public detail::Owner<Elevation, rst_elevation> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_elevation handle) {
        rst_elevation_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<Elevation> create(const Renderer &renderer, std::optional<rst_elevation_desc> desc = {}) {
        rst_elevation out{};
        const rst_status status = rst_elevation_create(renderer.get(), detail::address(sized(desc)), &out);
        return detail::result(status, Elevation(renderer, out));
    }
    Result<void> move_view(const rst_elevation_frame &frame) const {
        return detail::result(rst_elevation_move_view(renderer_.get(), handle_, detail::address(sized(frame))));
    }
    Result<rst_elevation_event> poll() const {
        rst_elevation_event out{};
        const rst_status status = rst_elevation_poll(renderer_.get(), handle_, &out);
        return detail::result(status, out);
    }
    Result<void> set_map(const rst_map_desc &desc, Span<const rst_connection> connections) const {
        return detail::result(rst_elevation_set_map(renderer_.get(), handle_, detail::address(sized(desc)), connections.data(), connections.size(), connections.element_size()));
    }
    Result<void> set_layout(const rst_layout_desc &desc, Span<const rst_cell> cells) const {
        return detail::result(rst_elevation_set_layout(renderer_.get(), handle_, detail::address(sized(desc)), cells.data(), cells.size(), cells.element_size()));
    }
    Result<void> set_blockset(const rst_blockset_desc &desc, Span<const rst_block> blocks, Span<const rst_sub_layer> sub_layers) const {
        return detail::result(rst_elevation_set_blockset(renderer_.get(), handle_, detail::address(sized(desc)), blocks.data(), blocks.size(), blocks.element_size(), sub_layers.data(), sub_layers.size(), sub_layers.element_size()));
    }
    Result<void> set_tileset(const rst_tileset_desc &desc, Span<const rst_tile_step> steps) const {
        return detail::result(rst_elevation_set_tileset(renderer_.get(), handle_, detail::address(sized(desc)), steps.data(), steps.size(), steps.element_size()));
    }
    Result<void> set_cells(uint32_t map, rst_rect area, Span<const rst_cell> cells) const {
        return detail::result(rst_elevation_set_cells(renderer_.get(), handle_, map, area, cells.data(), cells.size(), cells.element_size()));
    }
    Result<void> get_cells(uint32_t map, rst_rect area, Span<rst_cell> cells) const {
        return detail::result(rst_elevation_get_cells(renderer_.get(), handle_, map, area, cells.data(), cells.size(), cells.element_size()));
    }
    Result<rst_location> locate(rst_location from) const {
        rst_location out{};
        const rst_status status = rst_elevation_locate(renderer_.get(), handle_, from, &out);
        return detail::result(status, out);
    }
    Result<void> fill_list(std::optional<rst_elevation_cast> cast, rst_list list) const {
        return detail::result(rst_elevation_fill_list(renderer_.get(), handle_, detail::address(sized(cast)), list));
    }
    Result<void> draw_overlay(std::optional<rst_elevation_overlay> overlay, std::optional<rst_elevation_cast> cast, rst_canvas canvas) const {
        return detail::result(rst_elevation_draw_overlay(renderer_.get(), handle_, detail::address(sized(overlay)), detail::address(sized(cast)), canvas));
    }
    Result<rst_elevation_stats> get_stats() const {
        rst_elevation_stats out = sized(rst_elevation_stats{});
        const rst_status status = rst_elevation_get_stats(renderer_.get(), handle_, &out);
        return detail::result(status, out);
    }
};

// A level's scenery. Zero is null.
class Playfield : public detail::Owner<Playfield, rst_playfield> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_playfield handle) {
        rst_playfield_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<Playfield> create(const Renderer &renderer, const rst_playfield_desc &desc) {
        rst_playfield out{};
        const rst_status status = rst_playfield_create(renderer.get(), detail::address(sized(desc)), &out);
        return detail::result(status, Playfield(renderer, out));
    }
    Result<void> set_terrain(Span<const rst_terrain> terrain) const {
        return detail::result(rst_playfield_set_terrain(renderer_.get(), handle_, terrain.data(), terrain.size(), terrain.element_size()));
    }
    Result<void> dig(rst_point center, int32_t radius) const {
        return detail::result(rst_playfield_dig(renderer_.get(), handle_, center, radius));
    }
    Result<void> build(rst_rect area, rst_color color) const {
        return detail::result(rst_playfield_build(renderer_.get(), handle_, area, color));
    }
    Result<void> stamp(const rst_stamp &stamp) const {
        return detail::result(rst_playfield_stamp(renderer_.get(), handle_, detail::address(sized(stamp))));
    }
    Result<uint64_t> count_solid(rst_rect area) const {
        uint64_t out{};
        const rst_status status = rst_playfield_count_solid(renderer_.get(), handle_, area, &out);
        return detail::result(status, out);
    }
    Result<rst_scenery> get_scenery() const {
        rst_scenery out = sized(rst_scenery{});
        const rst_status status = rst_playfield_get_scenery(renderer_.get(), handle_, &out);
        return detail::result(status, out);
    }
    Result<rst_point> clamp_scroll(const rst_playfield_frame &frame) const {
        rst_point out{};
        const rst_status status = rst_playfield_clamp_scroll(renderer_.get(), handle_, detail::address(sized(frame)), &out);
        return detail::result(status, out);
    }
    Result<void> fill_list(const rst_playfield_frame &frame, std::optional<rst_playfield_cast> cast, rst_list list) const {
        return detail::result(rst_playfield_fill_list(renderer_.get(), handle_, detail::address(sized(frame)), detail::address(sized(cast)), list));
    }
    static Result<rst_playfield_fit> compute_fit(rst_point window_size, int32_t design_height) {
        rst_playfield_fit out{};
        const rst_status status = rst_playfield_compute_fit(window_size, design_height, &out);
        return detail::result(status, out);
    }
    static Result<int32_t> compute_shake(uint32_t ticks) {
        int32_t out{};
        const rst_status status = rst_playfield_compute_shake(ticks, &out);
        return detail::result(status, out);
    }
};

// A copy of an image for meshes, with its mip levels and its way of sampling. Zero is null.
class Texture : public detail::Owner<Texture, rst_texture> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_texture handle) {
        rst_texture_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<Texture> create(const Renderer &renderer, const rst_texture_desc &desc) {
        rst_texture out{};
        const rst_status status = rst_texture_create(renderer.get(), detail::address(sized(desc)), &out);
        return detail::result(status, Texture(renderer, out));
    }
    Result<void> update(const rst_texture_desc &desc) const {
        return detail::result(rst_texture_update(renderer_.get(), handle_, detail::address(sized(desc))));
    }
};

// Vertices and indices that the renderer keeps. Zero is null.
class Mesh : public detail::Owner<Mesh, rst_mesh> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_mesh handle) {
        rst_mesh_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<Mesh> create(const Renderer &renderer, Span<const rst_vertex> vertices, Span<const void> indices) {
        rst_mesh out{};
        const rst_status status = rst_mesh_create(renderer.get(), vertices.data(), vertices.size(), indices.data(), indices.size(), indices.element_size(), &out);
        return detail::result(status, Mesh(renderer, out));
    }
    Result<void> update(uint32_t first, Span<const rst_vertex> vertices) const {
        return detail::result(rst_mesh_update(renderer_.get(), handle_, first, vertices.data(), vertices.size()));
    }
};

// One camera's draws in drawing order, with all that they need. Zero is null.
class MeshList : public detail::Owner<MeshList, rst_mesh_list> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_mesh_list handle) {
        rst_mesh_list_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<MeshList> create(const Renderer &renderer) {
        rst_mesh_list out{};
        const rst_status status = rst_mesh_list_create(renderer.get(), &out);
        return detail::result(status, MeshList(renderer, out));
    }
    Result<rst_mesh_pass> get_pass() const {
        rst_mesh_pass out = sized(rst_mesh_pass{});
        const rst_status status = rst_mesh_list_get_pass(renderer_.get(), handle_, &out);
        return detail::result(status, out);
    }
    Result<rst_mesh_hit> pick(rst_point pixel) const {
        rst_mesh_hit out{};
        const rst_status status = rst_mesh_list_pick(renderer_.get(), handle_, pixel, &out);
        return detail::result(status, out);
    }
};

// A world of groups and portals. Zero is null.
class Portals : public detail::Owner<Portals, rst_portals> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_portals handle) {
        rst_portals_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<Portals> create(const Renderer &renderer, const rst_portals_desc &desc) {
        rst_portals out{};
        const rst_status status = rst_portals_create(renderer.get(), detail::address(sized(desc)), &out);
        return detail::result(status, Portals(renderer, out));
    }
    Result<void> set_group(uint32_t group, const rst_group_desc &desc) const {
        return detail::result(rst_portals_set_group(renderer_.get(), handle_, group, detail::address(sized(desc))));
    }
    Result<void> set_sight(uint32_t group, Span<const rst_sight_node> nodes) const {
        return detail::result(rst_portals_set_sight(renderer_.get(), handle_, group, nodes.data(), nodes.size()));
    }
    Result<void> generate_sight() const {
        return detail::result(rst_portals_generate_sight(renderer_.get(), handle_));
    }
    Result<size_t> get_sight(uint32_t group, Span<rst_sight_node> nodes) const {
        size_t count{};
        const rst_status status = rst_portals_get_sight(renderer_.get(), handle_, group, nodes.data(), nodes.size(), &count);
        return detail::result(status, count);
    }
    Result<uint32_t> move(uint32_t group, rst_vector start, rst_vector end) const {
        uint32_t out{};
        const rst_status status = rst_portals_move(renderer_.get(), handle_, group, start, end, &out);
        return detail::result(status, out);
    }
    Result<size_t> find_groups(rst_vector point, Span<uint32_t> groups) const {
        size_t count{};
        const rst_status status = rst_portals_find_groups(renderer_.get(), handle_, point, groups.data(), groups.size(), &count);
        return detail::result(status, count);
    }
    Result<void> fill_list(const rst_portals_frame &frame, std::optional<rst_portals_cast> cast, rst_mesh_list list) const {
        return detail::result(rst_portals_fill_list(renderer_.get(), handle_, detail::address(sized(frame)), detail::address(sized(cast)), list));
    }
    Result<size_t> get_visits(Span<rst_visit> visits) const {
        size_t count{};
        const rst_status status = rst_portals_get_visits(renderer_.get(), handle_, visits.data(), visits.size(), visits.element_size(), &count);
        return detail::result(status, count);
    }
};

// A Tiled map, with its images. Zero is null. The calls that take one are in the library only if
// it is built with the Cargo feature `tiled`, as it is by default.
class Tiled : public detail::Owner<Tiled, rst_tiled> {
    friend Owner;
    static void destroy(rst_renderer *renderer, rst_tiled handle) {
        rst_tiled_destroy(renderer, handle);
    }
  public:
    using Owner::Owner;
    static Result<Tiled> create(const Renderer &renderer, const rst_tiled_desc &desc) {
        rst_tiled out{};
        const rst_status status = rst_tiled_create(renderer.get(), detail::address(sized(desc)), &out);
        return detail::result(status, Tiled(renderer, out));
    }
    Result<void> set_layer_visible(uint32_t layer, uint32_t is_visible) const {
        return detail::result(rst_tiled_set_layer_visible(renderer_.get(), handle_, layer, is_visible));
    }
    Result<void> set_cells(uint32_t layer, rst_rect area, Span<const uint32_t> cells) const {
        return detail::result(rst_tiled_set_cells(renderer_.get(), handle_, layer, area, cells.data(), cells.size()));
    }
    Result<void> get_cells(uint32_t layer, rst_rect area, Span<uint32_t> cells) const {
        return detail::result(rst_tiled_get_cells(renderer_.get(), handle_, layer, area, cells.data(), cells.size()));
    }
    Result<rst_point> cell_to_world(rst_point cell) const {
        rst_point out{};
        const rst_status status = rst_tiled_cell_to_world(renderer_.get(), handle_, cell, &out);
        return detail::result(status, out);
    }
    Result<void> fill_list(const rst_tiled_frame &frame, rst_list list) const {
        return detail::result(rst_tiled_fill_list(renderer_.get(), handle_, detail::address(sized(frame)), list));
    }
    Result<rst_tiled_info> get_info() const {
        rst_tiled_info out = sized(rst_tiled_info{});
        const rst_status status = rst_tiled_get_info(renderer_.get(), handle_, &out);
        return detail::result(status, out);
    }
    Result<rst_tiled_layer> get_layer(uint32_t layer) const {
        rst_tiled_layer out = sized(rst_tiled_layer{});
        const rst_status status = rst_tiled_get_layer(renderer_.get(), handle_, layer, &out);
        return detail::result(status, out);
    }
    Result<rst_tiled_object> get_object(uint32_t object) const {
        rst_tiled_object out = sized(rst_tiled_object{});
        const rst_status status = rst_tiled_get_object(renderer_.get(), handle_, object, &out);
        return detail::result(status, out);
    }
    Result<rst_tiled_tile> get_tile(uint32_t gid, uint64_t time) const {
        rst_tiled_tile out = sized(rst_tiled_tile{});
        const rst_status status = rst_tiled_get_tile(renderer_.get(), handle_, gid, time, &out);
        return detail::result(status, out);
    }
    Result<rst_tiled_property> get_property(uint32_t property) const {
        rst_tiled_property out = sized(rst_tiled_property{});
        const rst_status status = rst_tiled_get_property(renderer_.get(), handle_, property, &out);
        return detail::result(status, out);
    }
};

inline const char *last_error() {
    return rst_last_error();
}
inline uint32_t version() {
    return rst_version();
}
inline Result<size_t> adapter_enumerate(Span<rst_adapter> adapters) {
    size_t count{};
    const rst_status status = rst_adapter_enumerate(adapters.data(), adapters.size(), adapters.element_size(), &count);
    return detail::result(status, count);
}
inline Result<rst_point> view_to_world(const rst_view &view, rst_point pixel) {
    rst_point out{};
    const rst_status status = rst_view_to_world(&view, pixel, &out);
    return detail::result(status, out);
}
inline Result<rst_point> output_get_pixel(const rst_output &output, rst_point window_size, double x, double y) {
    rst_point out{};
    const rst_status status = rst_output_get_pixel(detail::address(sized(output)), window_size, x, y, &out);
    return detail::result(status, out);
}
