// rastrum.hpp: errors, ownership and arrays. It is built with exceptions and without.

#include "../c/check.h"

#include <array>
#include <cstring>
#include <rastrum.hpp>
#include <vector>

#ifdef RST_NO_EXCEPTIONS
#define MUST(...) (__VA_ARGS__).value()

template <typename Call> static bool is_refused(rst_status status, const char *cause, Call call) {
    const auto result = call();
    return !result && result.status() == status && std::strstr(result.message(), cause);
}
#else
#define MUST(...) (__VA_ARGS__)

template <typename Call> static bool is_refused(rst_status status, const char *cause, Call call) {
    try {
        call();
    } catch (const rst::Error &error) {
        return error.status() == status && std::strstr(error.what(), cause);
    }
    return false;
}
#endif

static_assert(!std::is_copy_constructible_v<rst::Image>, "a handle has one owner");
static_assert(std::is_nothrow_move_constructible_v<rst::Image>);
static_assert(std::is_convertible_v<rst::Image &, rst_image>);
static_assert(!std::is_convertible_v<rst::Image, rst_image>, "a temporary's handle is soon stale");
static_assert(!std::is_convertible_v<std::vector<rst_tile> &, rst::Span<const rst_quad>>);
static_assert(!std::is_convertible_v<const std::vector<char> &, rst::Span<void>>);

static rst::Image create_image(const rst::Renderer &renderer) {
    rst_image_desc desc{};
    desc.width = 4, desc.height = 2;
    return MUST(rst::Image::create(renderer, desc));
}

static bool is_live(const rst::Renderer &renderer, rst_image image) {
    uint8_t coverage;
    return rst_image_get_coverage(renderer.get(), image, {}, &coverage) == RST_OK;
}

static void check_ownership(const rst::Renderer &renderer) {
    auto image = create_image(renderer);
    const rst_image first = image;
    rst::Image moved = std::move(image);
    CHECK(MUST(rst::Image::borrow(renderer, first).get_desc()).width == 4);
    CHECK(is_live(renderer, first));
    moved = create_image(renderer);
    CHECK(!is_live(renderer, first));
    CHECK(is_live(renderer, create_image(renderer).release()));

    const auto outlives_its_renderer = create_image(MUST(rst::Renderer::create()));
    CHECK(MUST(outlives_its_renderer.get_desc()).height == 2);
}

static void check_arrays(const rst::Renderer &renderer) {
    const auto image = create_image(renderer);
    std::vector<rst_quad> quads(2);
    quads[0].image = quads[1].image = image;
    rst_transform move{};
    move.x = 5;
    MUST(renderer.quad_transform({move, move}, quads));
    CHECK(quads[1].x == 5);
    CHECK(is_refused(RST_ERROR_INVALID_ARGUMENT, "differ",
                     [&] { return renderer.quad_transform({move}, quads); }));

    const auto list = MUST(rst::List::create(renderer));
    MUST(list.append({quads.data(), 1}));
    CHECK(MUST(list.get_count()) == 1);

    std::array<uint32_t, 8> written, read{};
    written.fill(0xff0000ff);
    MUST(image.update({}, written));
    MUST(image.read({}, read));
    CHECK(read == written);
    CHECK(MUST(renderer.text_measure({}, "ab")).width == 16);
}

int main() {
    const auto renderer = MUST(rst::Renderer::create());
    CHECK(is_refused(RST_ERROR_INVALID_ARGUMENT, "rst_image_create: ", [&] {
        return rst::Image::create(renderer, rst_image_desc{});
    }));
    check_ownership(renderer);
    check_arrays(renderer);
    return check_summary();
}
