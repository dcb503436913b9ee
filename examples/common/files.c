#include "files.h"

#ifdef _WIN32

#include <errno.h>
#include <windows.h>

enum { LONGEST_PATH = 32768 };

FILE *open_to_read(const char *path) {
    wchar_t wide[LONGEST_PATH];
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LONGEST_PATH))
        return _wfopen(wide, L"rb");
    errno = EINVAL;
    return NULL;
}

#else

FILE *open_to_read(const char *path) { return fopen(path, "rb"); }

#endif
