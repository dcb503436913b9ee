// Rastrum for C++17: owning types and methods over rastrum.h, whose structs it uses as they are.
//
// rst_canvas_draw_quads(renderer, canvas, quads, count, sizeof *quads) is canvas.draw_quads(quads),
// and rst_image_create is rst::Image::create. Sizes are filled in, and outputs are returned.
//
// A call that fails throws rst::Error. With exceptions off, or with RST_NO_EXCEPTIONS defined, it
// returns an rst::Result instead.

#ifndef RASTRUM_HPP
#define RASTRUM_HPP

#include "rastrum.h"

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#if !defined(__cpp_exceptions) && !defined(_CPPUNWIND) && !defined(RST_NO_EXCEPTIONS)
#define RST_NO_EXCEPTIONS
#endif

namespace rst {

// Why a call failed. `what` names the call and the cause.
class Error : public std::runtime_error {
  public:
    Error(rst_status status, const char *message) : std::runtime_error(message), status_(status) {}
    rst_status status() const noexcept { return status_; }

  private:
    rst_status status_;
};

// The game's own array, for the length of one call: any contiguous container, a braced list, or a
// pointer and a count. A Span of void takes elements of any plain type.
template <typename T> class Span {
    template <typename Element>
    using IfSuited =
        std::enable_if_t<std::is_convertible_v<Element *, T *> &&
                         std::is_trivially_copyable_v<Element> &&
                         (std::is_void_v<T> || std::is_same_v<const Element, const T>)>;
    using Listed = std::conditional_t<std::is_void_v<T>, uint8_t, std::remove_const_t<T>>;

  public:
    Span() = default;
    template <typename Element, typename = IfSuited<Element>>
    Span(Element *data, size_t count) : data_(data), count_(count), element_size_(sizeof *data) {}
    template <
        typename Range,
        typename = IfSuited<std::remove_pointer_t<decltype(std::data(std::declval<Range &>()))>>>
    Span(Range &&range) : Span(std::data(range), std::size(range)) {}
    Span(const std::initializer_list<Listed> &list) : Span(list.begin(), list.size()) {}

    T *data() const { return data_; }
    size_t size() const { return count_; }
    size_t element_size() const { return element_size_; }
    size_t size_bytes() const { return count_ * element_size_; }

  private:
    T *data_ = nullptr;
    size_t count_ = 0, element_size_ = sizeof(Listed);
};

// The two ways differ in name, so that one program can hold files that are built each way.
#ifdef RST_NO_EXCEPTIONS
inline namespace returning {

template <typename T> class Result;

// How a call went: true if it worked.
template <> class [[nodiscard]] Result<void> {
  public:
    Result() = default;
    explicit Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_; }
    rst_status status() const { return error_ ? error_->status() : RST_OK; }
    const char *message() const { return error_ ? error_->what() : ""; }
    // Ends the program, with the message, if the call failed.
    void value() const {
        if (!error_) return;
        std::fprintf(stderr, "%s\n", message());
        std::abort();
    }

  private:
    std::optional<Error> error_;
};

// The same with the call's output, which is zero or null if it failed.
template <typename T> class [[nodiscard]] Result : public Result<void> {
  public:
    Result(Result<void> outcome, T value = T())
        : Result<void>(std::move(outcome)), value_(std::move(value)) {}

    T &value() & {
        Result<void>::value();
        return value_;
    }
    T value() && { return std::move(value()); }
    T &operator*() & { return value_; }
    T *operator->() { return &value_; }

  private:
    T value_;
};

namespace detail {

inline Result<void> fail(Error error) { return Result<void>(std::move(error)); }

inline Result<void> result(rst_status status) {
    return status == RST_OK ? Result<void>() : fail(Error(status, rst_last_error()));
}

template <typename T> Result<T> result(rst_status status, T value) {
    return Result<T>(result(status), std::move(value));
}

#else
inline namespace throwing {

template <typename T> using Result = T;

namespace detail {

[[noreturn]] inline void fail(const Error &error) { throw error; }

inline void result(rst_status status) {
    if (status != RST_OK) fail(Error(status, rst_last_error()));
}

template <typename T> T result(rst_status status, T value) {
    result(status);
    return value;
}

#endif

inline Result<void> refuse(const char *message) {
    return fail(Error(RST_ERROR_INVALID_ARGUMENT, message));
}

template <typename T> const T *address(const T &value) { return &value; }
template <typename T> const T *address(const std::optional<T> &value) {
    return value ? &*value : nullptr;
}

// A renderer lives until the last copy of it, and the last object made from it, have gone.
class Shared {
  public:
    Shared() = default;
    // Takes over a renderer from the C calls.
    explicit Shared(rst_renderer *renderer) : renderer_(renderer, rst_renderer_destroy) {}
    rst_renderer *get() const { return renderer_.get(); }

  protected:
    template <typename, typename> friend class Owner;
    std::shared_ptr<rst_renderer> renderer_;
};

// Owns one handle. It moves, and converts to the handle wherever a struct or a call takes one.
template <typename Derived, typename Handle> class Owner {
  public:
    Owner() = default;
    // Takes over a handle from the C calls.
    Owner(const Shared &renderer, Handle handle) : renderer_(renderer.renderer_), handle_(handle) {}
    Owner(Owner &&other) noexcept { swap(other); }
    Owner &operator=(Owner &&other) noexcept {
        Owner(std::move(other)).swap(*this);
        return *this;
    }
    ~Owner() {
        if (owns_ && handle_.id != 0) Derived::destroy(renderer_.get(), handle_);
    }

    // Gives methods to a handle that something else owns, such as a playfield's image.
    static Derived borrow(const Shared &renderer, Handle handle) {
        Derived borrowed(renderer, handle);
        borrowed.owns_ = false;
        return borrowed;
    }

    Handle get() const { return handle_; }
    operator Handle() const & { return handle_; }
    // The handle of a temporary would be stale by the time that it was used.
    operator Handle() const && = delete;
    // Gives up the handle, which then lasts until the game or its renderer destroys it.
    Handle release() { return std::exchange(handle_, Handle{}); }

  protected:
    std::shared_ptr<rst_renderer> renderer_;
    Handle handle_{};

  private:
    bool owns_ = true;

    void swap(Owner &other) noexcept {
        std::swap(renderer_, other.renderer_);
        std::swap(handle_, other.handle_);
        std::swap(owns_, other.owns_);
    }
};

} // namespace detail

#include "rastrum_generated.hpp"

} // inline namespace
} // namespace rst

#endif
