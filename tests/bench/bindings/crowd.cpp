// crowd.c, in C++.
#include <chrono>
#include <iostream>
#include <rastrum.hpp>
#include <vector>

constexpr int WIDTH = 1920, HEIGHT = 1080, SPRITES = 10000, KINDS = 16, SIDE = 32;

static rst::Image create_sprite(const rst::Renderer &renderer, int kind) {
    rst_color pixels[SIDE][SIDE] = {};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if ((x - 16) * (x - 16) + (y - 16) * (y - 16) < 240)
                pixels[y][x] = {uint8_t(x * 7), uint8_t(y * 5), uint8_t(kind * 15), 255};
    rst_image_desc desc{};
    desc.width = desc.height = SIDE;
    return rst::Image::create(renderer, desc, pixels);
}

int main() {
    rst_renderer_desc desc{};
    desc.backend = RST_BACKEND_SOFTWARE, desc.threads = 1;
    const auto renderer = rst::Renderer::create(desc);
    rst_image_desc target_desc{};
    target_desc.width = WIDTH, target_desc.height = HEIGHT;
    const auto target = rst::Image::create(renderer, target_desc);
    rst_canvas_desc canvas_desc{};
    canvas_desc.target = target;
    const auto canvas = rst::Canvas::create(renderer, canvas_desc);
    std::vector<rst::Image> kinds;
    for (int kind = 0; kind < KINDS; kind++) kinds.push_back(create_sprite(renderer, kind));
    std::vector<rst_quad> quads(SPRITES);
    for (int n = 0; n < SPRITES; n++) quads[n].image = kinds[n % KINDS];

    for (int frame; std::cin >> frame;) {
        const auto start = std::chrono::steady_clock::now();
        for (int n = 0; n < SPRITES; n++) {
            quads[n].x = (n * 7919 + frame * 3) % (WIDTH - SIDE);
            quads[n].y = (n * 104729 + frame) % (HEIGHT - SIDE - 1);
        }
        canvas.clear({0, 0, 0, 255}, 0);
        canvas.draw_quads(quads);
        renderer.finish();
        const std::chrono::duration<double, std::milli> taken =
            std::chrono::steady_clock::now() - start;
        std::cout << taken.count() << std::endl;
    }
    std::vector<char> pixels(WIDTH * HEIGHT * 4);
    target.read({}, pixels);
    std::cout.write(pixels.data(), std::streamsize(pixels.size()));
}
