// Shows an 8-bit screen in a plain Win32 window. The keys 1, 2 and 3 choose software, Vulkan and
// wgpu, Space cycles the palette, and Q quits.

#include <rastrum.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum { WIDTH = 320, HEIGHT = 200 };

static rst_renderer *renderer;
static rst_layer screen;

static void check(rst_status status) {
    if (status == RST_OK) return;
    fprintf(stderr, "%s\n", rst_last_error());
    exit(EXIT_FAILURE);
}

static void say_backend(void) {
    rst_backend_info info = {.struct_size = sizeof info};
    check(rst_renderer_get_backend(renderer, &info));
    printf("Backend %u: %s\n", (unsigned)info.backend, info.description);
    fflush(stdout);
}

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM word, LPARAM detail) {
    if (message == WM_CHAR && word >= '1' && word <= '3') {
        // If it cannot be had, the old one goes on.
        if (rst_renderer_set_backend(renderer, (rst_backend)(word - '0')) != RST_OK)
            fprintf(stderr, "%s\n", rst_last_error());
        say_backend();
        return 0;
    }
    if (message == WM_CHAR && word == ' ')
        check(rst_palette_rotate(renderer, screen.palette, 0, 256, 16));
    // The window has to outlive its attachment, so it is not destroyed here.
    if (message == WM_CLOSE || (message == WM_CHAR && word == 'q')) {
        PostQuitMessage(0);
        return 0;
    }
    return DefWindowProcW(window, message, word, detail);
}

static HWND open_window(void) {
    // With no background brush, Windows never paints over a frame.
    WNDCLASSW kind = {.lpfnWndProc = on_message,
                      .hInstance = GetModuleHandleW(NULL),
                      .hCursor = LoadCursor(NULL, IDC_ARROW),
                      .lpszClassName = L"Rastrum example"};
    RECT frame = {0, 0, 2 * WIDTH, 2 * HEIGHT};
    SetProcessDPIAware();
    RegisterClassW(&kind);
    AdjustWindowRect(&frame, WS_OVERLAPPEDWINDOW, FALSE);
    return CreateWindowW(kind.lpszClassName, L"Rastrum", WS_OVERLAPPEDWINDOW | WS_VISIBLE,
                         CW_USEDEFAULT, CW_USEDEFAULT, frame.right - frame.left,
                         frame.bottom - frame.top, NULL, NULL, kind.hInstance, NULL);
}

static rst_layer create_screen(void) {
    static uint8_t indices[HEIGHT][WIDTH];
    rst_color colors[256];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) indices[y][x] = (uint8_t)(x ^ y);
    for (int n = 0; n < 256; n++) colors[n] = (rst_color){(uint8_t)n, 77, (uint8_t)(255 - n), 255};
    rst_image_desc desc = {
        .struct_size = sizeof desc, .width = WIDTH, .height = HEIGHT, .format = RST_FORMAT_INDEX8};
    rst_layer layer = {.fit = RST_FIT_INTEGER};
    check(rst_image_create(renderer, &desc, indices, sizeof indices, &layer.image));
    check(rst_palette_create(renderer, colors, 256, &layer.palette));
    return layer;
}

static int handle_messages(void) {
    for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);) {
        if (message.message == WM_QUIT) return 0;
        TranslateMessage(&message);
        DispatchMessageW(&message);
    }
    return 1;
}

int main(void) {
    check(rst_renderer_create(NULL, &renderer));
    HWND window = open_window();
    rst_window_desc desc = {
        .struct_size = sizeof desc, .system = RST_WINDOW_WIN32, .window = window};
    check(rst_renderer_attach_window(renderer, &desc));
    screen = create_screen();
    say_backend();

    while (handle_messages()) {
        RECT client;
        GetClientRect(window, &client);
        rst_output output = {
            .struct_size = sizeof output, .width = client.right, .height = client.bottom};
        check(rst_renderer_present(renderer, &output, &screen, 1, sizeof screen));
        if (IsIconic(window)) WaitMessage();
    }
    check(rst_renderer_destroy(renderer));
    DestroyWindow(window);
    return EXIT_SUCCESS;
}
