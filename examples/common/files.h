// Opening files by paths in UTF-8, which on Windows `fopen` does not take.

#ifndef FILES_H
#define FILES_H

#include <stdio.h>

// Opens a binary file, or gives null and sets errno.
FILE *open_to_read(const char *path);

#endif
