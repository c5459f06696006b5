#include "composelayer.vert"
