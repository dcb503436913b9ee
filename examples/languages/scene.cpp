// Draws a small isometric scene on each backend in turn, and writes it to scene.ppm.

#include <fstream>
#include <iostream>
#include <rastrum.hpp>
#include <vector>

constexpr int WIDTH = 320, HEIGHT = 176, SIDE = 4;

static rst::Image create_diamond(const rst::Renderer &renderer) {
    std::vector<uint8_t> shape;
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 64; x++)
            shape.push_back(std::abs(2 * x - 63) + 2 * std::abs(2 * y - 31) < 64 ? 255 : 0);
    rst_image_desc desc{};
    desc.width = 64, desc.height = 32, desc.format = RST_FORMAT_ALPHA8;
    return rst::Image::create(renderer, desc, shape);
}

static rst::Scanline create_world(const rst::Renderer &renderer, rst_image diamond) {
    rst_scanline_sprite floors[2]{};
    floors[0].quad.image = floors[1].quad.image = diamond;
    floors[0].quad.color = {70, 140, 90, 255};
    floors[1].quad.color = {200, 190, 140, 255};
    std::vector<rst_tile> tiles(SIDE * SIDE);
    for (size_t n = 0; n < tiles.size(); n++) tiles[n].floor.sprite = (n + n / SIDE) % 2;

    rst_scanline_desc desc{};
    desc.width = desc.height = SIDE;
    auto world = rst::Scanline::create(renderer, desc);
    world.set_sprites(0, floors);
    world.set_tiles({}, tiles);
    return world;
}

static void fill_list(const rst::Scanline &world, rst_view view, rst_list list) {
    rst_element body{};
    body.quad.x = -6, body.quad.y = -12, body.quad.width = 12, body.quad.height = 32;
    body.quad.color = {220, 50, 60, 255};
    rst_entity pawn{};
    pawn.tile = {1, 2}, pawn.element_count = 1;
    rst_scanline_cast cast{};
    cast.entities = &pawn, cast.entity_count = 1;
    cast.elements = &body, cast.element_count = 1;
    rst_scanline_frame frame{};
    frame.view = view;
    world.fill_list(frame, cast, list);
}

int main() {
    auto renderer = rst::Renderer::create();
    rst_image_desc target_desc{};
    target_desc.width = WIDTH, target_desc.height = HEIGHT, target_desc.format = RST_FORMAT_RGB24;
    auto target = rst::Image::create(renderer, target_desc);
    rst_canvas_desc canvas_desc{};
    canvas_desc.target = target;
    auto canvas = rst::Canvas::create(renderer, canvas_desc);
    auto list = rst::List::create(renderer);
    auto diamond = create_diamond(renderer);
    auto world = create_world(renderer, diamond);

    auto draw_on = [&](rst_backend backend) {
        const rst_view view{-160, -24, 1, {0, 0, WIDTH, HEIGHT}};
        std::vector<char> pixels(WIDTH * HEIGHT * 3);
        renderer.set_backend(backend);
        fill_list(world, view, list);
        canvas.set_view(view);
        canvas.clear({30, 40, 80, 255}, 0);
        canvas.draw_list(list);
        target.read({}, pixels);
        return pixels;
    };
    const auto picture = draw_on(RST_BACKEND_SOFTWARE);
    for (rst_backend backend : {RST_BACKEND_VULKAN, RST_BACKEND_WGPU}) {
        try {
            const char *verdict = draw_on(backend) == picture ? "the same" : "another";
            std::cout << "Backend " << backend << " draws " << verdict << " picture\n";
        } catch (const rst::Error &error) {
            if (error.status() != RST_ERROR_UNAVAILABLE) throw;
            std::cout << error.what() << '\n';
        }
    }

    std::ofstream file("scene.ppm", std::ios::binary);
    file << "P6\n" << WIDTH << ' ' << HEIGHT << "\n255\n";
    return file.write(picture.data(), std::streamsize(picture.size())).flush() ? 0 : 1;
}
