// The header compiles as C++, links with C linkage, and draws.

#include "check.h"
#include "rastrum.h"

#include <array>
#include <memory>
#include <type_traits>

static_assert(std::is_trivially_copyable<rst_quad>::value, "a quad is plain data");
static_assert(!std::is_convertible<rst_image, rst_table>::value, "each handle has its own type");

template <typename Descriptor> static Descriptor descriptor() {
    Descriptor made{};
    made.struct_size = sizeof made;
    return made;
}

static void draw_on(rst_backend backend) {
    auto renderer_desc = descriptor<rst_renderer_desc>();
    renderer_desc.backend = backend;
    rst_renderer *renderer = nullptr;
    if (!CHECK_OK(rst_renderer_create(&renderer_desc, &renderer))) return;
    std::unique_ptr<rst_renderer, decltype(&rst_renderer_destroy)> owner(renderer,
                                                                         rst_renderer_destroy);

    auto image_desc = descriptor<rst_image_desc>();
    image_desc.width = 2;
    image_desc.height = 1;
    auto canvas_desc = descriptor<rst_canvas_desc>();
    rst_canvas canvas{};
    CHECK_OK(rst_image_create(renderer, &image_desc, nullptr, 0, &canvas_desc.target));
    CHECK_OK(rst_canvas_create(renderer, &canvas_desc, &canvas));

    rst_quad glass{};
    glass.x = glass.width = glass.height = 1;
    glass.color = {255, 0, 0, 128};
    CHECK_OK(rst_canvas_clear(renderer, canvas, {0, 0, 200, 255}, 0));
    CHECK_OK(rst_canvas_draw_quads(renderer, canvas, &glass, 1, sizeof glass));

    const std::array<uint8_t, 8> expected{{0, 0, 200, 255, 128, 0, 100, 255}};
    std::array<uint8_t, 8> pixels{};
    CHECK_OK(rst_image_read(renderer, canvas_desc.target, nullptr, pixels.data(), pixels.size()));
    CHECK(pixels == expected);
}

int main() {
    for (rst_backend backend = RST_BACKEND_SOFTWARE; backend <= LAST_BACKEND; backend++)
        draw_on(backend);
    return check_summary();
}
