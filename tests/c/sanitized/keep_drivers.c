/* Keeps drivers loaded. What their globals point to would look leaked once those were unmapped. */

int dlclose(void *library);

int dlclose(void *library) {
    (void)library;
    return 0;
}
