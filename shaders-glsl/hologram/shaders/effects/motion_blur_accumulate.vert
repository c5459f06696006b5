#include "effects/quad.h"
