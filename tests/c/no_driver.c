/* With no Vulkan driver, asking for one is a clear error and `auto` is software. */

#define _POSIX_C_SOURCE 200112L

#include "fixture.h"

#include <stdlib.h>

#ifdef _WIN32
#define setenv(name, value, overwrite) _putenv_s(name, value)
#endif

int main(void) {
    /* The loader's older and newer names for its list of drivers. */
    setenv("VK_ICD_FILENAMES", "no-such-driver.json", 1);
    setenv("VK_DRIVER_FILES", "no-such-driver.json", 1);
    if (!open_fixture(RST_BACKEND_AUTO)) return check_summary();

    const rst_renderer_desc *vulkan = DESC(rst_renderer_desc, .backend = RST_BACKEND_VULKAN);
    rst_renderer *other = NULL;
    rst_backend_info info = {.struct_size = sizeof info};
    UNAVAILABLE("Vulkan", rst_renderer_create(vulkan, &other));
    CHECK(other == NULL);
    UNAVAILABLE("Vulkan", rst_renderer_set_backend(renderer, RST_BACKEND_VULKAN));
    CHECK_OK(rst_renderer_get_backend(renderer, &info));
    CHECK(info.backend == RST_BACKEND_SOFTWARE);

    rst_adapter adapters[2];
    size_t count = 0;
    CHECK_OK(rst_adapter_enumerate(adapters, 2, sizeof *adapters, &count));
    CHECK(adapters[1].backend == RST_BACKEND_VULKAN && adapters[1].number == 0);
    CHECK(!adapters[1].is_available && adapters[1].reason[0]);
    CHECK_OK(rst_renderer_destroy(renderer));
    return check_summary();
}
