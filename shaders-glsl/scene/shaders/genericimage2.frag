#include "genericimage.frag"
