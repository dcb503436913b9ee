/* Types its argument into the window of examples/win32.c. */

#include <windows.h>

int main(int argc, char **argv) {
    HWND window = FindWindowW(L"Rastrum example", NULL);
    if (argc != 2 || !window) return 1;
    for (const char *key = argv[1]; *key; key++) PostMessageW(window, WM_CHAR, (WPARAM)*key, 0);
    return 0;
}
