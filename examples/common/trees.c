#include "trees.h"

// clang-format off
const solid tree_model[] = {
    DRUM(BROWN, 0, 0, 0, 34, 8), BUSH(LEAF, -7, 7, 42, 32), BUSH(LEAF, 8, -6, 44, 32),
    BUSH(LEAF + 1, 0, 0, 58, 36), BUSH(LEAF, 6, 7, 44, 28), END};
const solid blossom_model[] = {
    DRUM(BROWN, 0, 0, 0, 30, 6), BUSH(PINK, -7, 6, 37, 28), BUSH(PINK, 7, -6, 39, 28),
    BUSH(PINK + 1, 0, 0, 50, 32), BUSH(PINK, 5, 6, 39, 24), END};
const solid fir_model[] = {
    DRUM(BROWN, 0, 0, 0, 14, 6), BUSH(LEAF - 2, 0, 0, 26, 34), BUSH(LEAF - 2, 0, 0, 41, 28),
    BUSH(LEAF - 1, 0, 0, 54, 20), BUSH(LEAF - 1, 0, 0, 64, 12), END};
// clang-format on
