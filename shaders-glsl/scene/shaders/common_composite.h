// How an effect's result meets the image that it was made from.
// COMPOSITE is 0 to replace it, 1 to blend over it, 2 to lie under it, and 3 to have it cut out.

#include "common.h"
#include "common_blending.h"

uniform float g_CompositeAlpha; // {"material":"compositealpha","default":1}
uniform vec2 g_CompositeOffset; // {"material":"compositeoffset","default":"0 0"}
uniform vec3 g_CompositeColor; // {"material":"compositecolor","default":"1 1 1"}

// The offset is in texels, and applies only when the original stays in the picture.
vec2 ApplyCompositeOffset(vec2 uv, vec2 resolution) {
#if COMPOSITE
    return uv + g_CompositeOffset / resolution;
#else
    return uv;
#endif
}

vec4 ApplyComposite(vec4 original, vec4 effect) {
#if COMPOSITEMONO
    effect.rgb = greyscale(effect.rgb);
#endif
    effect.rgb *= g_CompositeColor;

#if COMPOSITE == 1
    vec3 blended = ApplyBlending(BLENDMODE, original.rgb, effect.rgb, effect.a * g_CompositeAlpha);
    return vec4(blended, max(original.a, effect.a * saturate(g_CompositeAlpha)));
#elif COMPOSITE == 2
    return mix(vec4(effect.rgb, effect.a * saturate(g_CompositeAlpha)), original, original.a);
#elif COMPOSITE == 3
    return vec4(effect.rgb, effect.a * saturate(g_CompositeAlpha) * (1.0 - original.a));
#else
    return effect;
#endif
}
