/* Compiles only if rastrum.h keeps every line of the baseline, and links only if the library has
 * every function in it. */

#include <rastrum.h>

#define BY_POINTER(wide, narrow) (sizeof(void *) == 8 ? (wide) : (narrow))
#define HAS_TYPE(value, ...) __builtin_types_compatible_p(__typeof__(value), __VA_ARGS__)

#define VALUE(name, value) _Static_assert(name == value, #name);
#define TYPE(name, ...) _Static_assert(HAS_TYPE(name, __VA_ARGS__), #name);
#define FIELD(record, field, wide, narrow, ...)                                                    \
    _Static_assert(offsetof(record, field) == BY_POINTER(wide, narrow) &&                          \
                       HAS_TYPE(((record *)0)->field, __VA_ARGS__),                                \
                   #record "." #field);
#define SIZE(record, wide, narrow)                                                                 \
    _Static_assert(sizeof(record) == BY_POINTER(wide, narrow), "the size of " #record);
#define SIZE_SO_FAR SIZE
#define FUNCTION(name, result, ...) result(RST_CALL *volatile name##_address)(__VA_ARGS__) = name;

#include "baseline.inc"

int main(void) { return rst_version_address() != RST_VERSION; }
