#include "genericimage.vert"
