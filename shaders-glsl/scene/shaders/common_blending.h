// Blend modes. `base` is the backdrop and `blend` the source. A name that ends in `f` works on single channels too.

#ifndef BLENDMODE
#define BLENDMODE 0
#endif

// Hue, saturation and lightness each run from 0 to 1.
vec3 RGBToHSL(vec3 rgb) {
    float high = max(rgb.r, max(rgb.g, rgb.b));
    float low = min(rgb.r, min(rgb.g, rgb.b));
    float chroma = high - low;
    vec3 sixths = (rgb.gbr - rgb.brg) / max(chroma, 1e-10) + vec3(0.0, 2.0, 4.0);
    float hue = rgb.r == high ? sixths.r : rgb.g == high ? sixths.g : sixths.b;
    return vec3(frac(hue / 6.0), chroma / max(1.0 - abs(high + low - 1.0), 1e-10), (high + low) * 0.5);
}

// One channel of a colour whose channels lie between `low` and `high`. It peaks at a hue of one third.
float HueToRGB(float low, float high, float hue) {
    return mix(low, high, saturate(2.0 - abs(frac(hue + 1.0 / 6.0) - 0.5) * 6.0));
}

vec3 HSLToRGB(vec3 hsl) {
    float reach = hsl.y * min(hsl.z, 1.0 - hsl.z);
    float low = hsl.z - reach;
    float high = hsl.z + reach;
    vec3 hues = hsl.x + vec3(1.0, 0.0, -1.0) / 3.0;
    return vec3(HueToRGB(low, high, hues.r), HueToRGB(low, high, hues.g), HueToRGB(low, high, hues.b));
}

vec4 Desaturate(vec3 color, float amount) {
    return vec4(mix(color, dot(color, vec3(0.3, 0.59, 0.11)), amount), 1.0);
}

// 1 leaves each of the three as it is.
vec3 ContrastSaturationBrightness(vec3 color, float brightness, float saturation, float contrast) {
    vec3 lit = color * brightness;
    return mix(0.5, mix(dot(lit, vec3(0.2125, 0.7154, 0.0721)), lit, saturation), contrast);
}

// Defines a mode that treats each channel alone, for colours and for single channels.
#define SEPARABLE_BLEND(name, formula) \
    vec3 name(vec3 base, vec3 blend) { return formula; } \
    float name##f(float base, float blend) { return formula; } \
    vec3 name##f(vec3 base, vec3 blend) { return formula; }

SEPARABLE_BLEND(BlendNormal, blend)
SEPARABLE_BLEND(BlendDarken, min(base, blend))
SEPARABLE_BLEND(BlendLighten, max(base, blend))
SEPARABLE_BLEND(BlendMultiply, base * blend)
SEPARABLE_BLEND(BlendScreen, base + blend - base * blend)
SEPARABLE_BLEND(BlendAverage, (base + blend) * 0.5)
SEPARABLE_BLEND(BlendAdd, min(base + blend, 1.0))
SEPARABLE_BLEND(BlendSubstract, max(base + blend - 1.0, 0.0))
SEPARABLE_BLEND(BlendSubtract, BlendSubstractf(base, blend))
SEPARABLE_BLEND(BlendLinearDodge, BlendAddf(base, blend))
SEPARABLE_BLEND(BlendLinearBurn, BlendSubstractf(base, blend))
SEPARABLE_BLEND(BlendColorDodge, blend >= 1.0 ? 1.0 : min(base / max(1.0 - blend, 1e-6), 1.0))
SEPARABLE_BLEND(BlendColorBurn, blend <= 0.0 ? 0.0 : max(1.0 - (1.0 - base) / max(blend, 1e-6), 0.0))
SEPARABLE_BLEND(BlendOverlay, base < 0.5 ? 2.0 * base * blend : 1.0 - 2.0 * (1.0 - base) * (1.0 - blend))
SEPARABLE_BLEND(BlendHardLight, BlendOverlayf(blend, base))
SEPARABLE_BLEND(BlendSoftLight,
    base + (2.0 * blend - 1.0) * (blend < 0.5 ? base - base * base : sqrt(max(base, 0.0)) - base))
SEPARABLE_BLEND(BlendVividLight,
    blend < 0.5 ? BlendColorBurnf(base, 2.0 * blend) : BlendColorDodgef(base, 2.0 * blend - 1.0))
SEPARABLE_BLEND(BlendLinearLight, saturate(base + 2.0 * blend - 1.0))
SEPARABLE_BLEND(BlendPinLight, blend < 0.5 ? min(base, 2.0 * blend) : max(base, 2.0 * blend - 1.0))
SEPARABLE_BLEND(BlendHardMix, step(0.5, BlendVividLightf(base, blend)))
SEPARABLE_BLEND(BlendDifference, abs(base - blend))
SEPARABLE_BLEND(BlendExclusion, base + blend - 2.0 * base * blend)
SEPARABLE_BLEND(BlendNegation, 1.0 - abs(1.0 - base - blend))
SEPARABLE_BLEND(BlendPhoenix, 1.0 - abs(base - blend))
SEPARABLE_BLEND(BlendReflect, BlendColorDodgef(base * base, blend))
SEPARABLE_BLEND(BlendGlow, BlendReflectf(blend, base))

#undef SEPARABLE_BLEND

vec3 BlendHue(vec3 base, vec3 blend) {
    return HSLToRGB(vec3(RGBToHSL(blend).x, RGBToHSL(base).yz));
}

vec3 BlendSaturation(vec3 base, vec3 blend) {
    vec3 hsl = RGBToHSL(base);
    return HSLToRGB(vec3(hsl.x, RGBToHSL(blend).y, hsl.z));
}

vec3 BlendColor(vec3 base, vec3 blend) {
    return HSLToRGB(vec3(RGBToHSL(blend).xy, RGBToHSL(base).z));
}

vec3 BlendLuminosity(vec3 base, vec3 blend) {
    return HSLToRGB(vec3(RGBToHSL(base).xy, RGBToHSL(blend).z));
}

vec3 BlendTint(vec3 base, vec3 blend) {
    return blend * max(base.r, max(base.g, base.b));
}

#define BlendOpacity(base, blend, mode, opacity) mix(CAST3(base), mode(base, blend), opacity)

// The mode is the BLENDMODE combo, whatever the first argument says.
vec3 ApplyBlending(int ignored, vec3 base, vec3 blend, float opacity) {
#if BLENDMODE == 1
    return BlendOpacity(base, blend, BlendDarken, opacity);
#elif BLENDMODE == 2
    return BlendOpacity(base, blend, BlendMultiply, opacity);
#elif BLENDMODE == 3
    return BlendOpacity(base, blend, BlendColorBurn, opacity);
#elif BLENDMODE == 4
    return BlendOpacity(base, blend, BlendLinearBurn, opacity);
#elif BLENDMODE == 5
    return BlendDarken(base, blend);
#elif BLENDMODE == 6
    return BlendOpacity(base, blend, BlendLighten, opacity);
#elif BLENDMODE == 7
    return BlendOpacity(base, blend, BlendScreen, opacity);
#elif BLENDMODE == 8
    return BlendOpacity(base, blend, BlendColorDodge, opacity);
#elif BLENDMODE == 9
    return BlendOpacity(base, blend, BlendLinearDodge, opacity);
#elif BLENDMODE == 10
    return BlendLighten(base, blend);
#elif BLENDMODE == 11
    return BlendOpacity(base, blend, BlendOverlay, opacity);
#elif BLENDMODE == 12
    return BlendOpacity(base, blend, BlendSoftLight, opacity);
#elif BLENDMODE == 13
    return BlendOpacity(base, blend, BlendHardLight, opacity);
#elif BLENDMODE == 14
    return BlendOpacity(base, blend, BlendVividLight, opacity);
#elif BLENDMODE == 15
    return BlendOpacity(base, blend, BlendLinearLight, opacity);
#elif BLENDMODE == 16
    return BlendOpacity(base, blend, BlendPinLight, opacity);
#elif BLENDMODE == 17
    return BlendOpacity(base, blend, BlendHardMix, opacity);
#elif BLENDMODE == 18
    return BlendOpacity(base, blend, BlendDifference, opacity);
#elif BLENDMODE == 19
    return BlendOpacity(base, blend, BlendExclusion, opacity);
#elif BLENDMODE == 20
    return BlendOpacity(base, blend, BlendSubtract, opacity);
#elif BLENDMODE == 21
    return BlendOpacity(base, blend, BlendReflect, opacity);
#elif BLENDMODE == 22
    return BlendOpacity(base, blend, BlendGlow, opacity);
#elif BLENDMODE == 23
    return BlendOpacity(base, blend, BlendPhoenix, opacity);
#elif BLENDMODE == 24
    return BlendOpacity(base, blend, BlendAverage, opacity);
#elif BLENDMODE == 25
    return BlendOpacity(base, blend, BlendNegation, opacity);
#elif BLENDMODE == 26
    return BlendOpacity(base, blend, BlendHue, opacity);
#elif BLENDMODE == 27
    return BlendOpacity(base, blend, BlendSaturation, opacity);
#elif BLENDMODE == 28
    return BlendOpacity(base, blend, BlendColor, opacity);
#elif BLENDMODE == 29
    return BlendOpacity(base, blend, BlendLuminosity, opacity);
#elif BLENDMODE == 30
    return BlendOpacity(base, blend, BlendTint, opacity);
#elif BLENDMODE == 31
    return base + blend * opacity;
#elif BLENDMODE == 32
    return base + base * blend * opacity;
#else
    return BlendOpacity(base, blend, BlendNormal, opacity);
#endif
}
