// Constants, and helpers for colours and directions.

#define M_PI 3.14159265359
#define M_PI_HALF 1.57079632679
// A whole turn, unlike C's constant of this name.
#define M_PI_2 6.28318530718
#define SQRT_2 1.41421356237
#define SQRT_3 1.73205080757

// Hue, saturation and value each run from 0 to 1, and hue wraps.
vec3 hsv2rgb(vec3 hsv) {
    vec3 sixthsFromPrimary = abs(frac(hsv.x - vec3(0.0, 1.0, 2.0) / 3.0 + 0.5) - 0.5) * 6.0;
    return hsv.z * (1.0 - hsv.y * saturate(sixthsFromPrimary - 1.0));
}

vec3 rgb2hsv(vec3 rgb) {
    float value = max(rgb.r, max(rgb.g, rgb.b));
    float chroma = value - min(rgb.r, min(rgb.g, rgb.b));
    vec3 sixths = (rgb.gbr - rgb.brg) / (chroma + 1e-10) + vec3(0.0, 2.0, 4.0);
    float hue = rgb.r == value ? sixths.r : rgb.g == value ? sixths.g : sixths.b;
    return vec3(frac(hue / 6.0), chroma / (value + 1e-10), value);
}

// Turns x towards y.
vec2 rotateVec2(vec2 v, float angle) {
    return v * cos(angle) + vec2(-v.y, v.x) * sin(angle);
}

// Wallpaper Engine weighs red and blue the other way round from the usual luma.
float greyscale(vec3 color) {
    return dot(color, vec3(0.11, 0.59, 0.3));
}
