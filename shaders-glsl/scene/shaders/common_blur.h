// Gaussian blurs of slot 0, over 13, 7 or 3 texels. One bilinear tap reads two of them.
// `stride` is one texel along the blur. The names that end in `a` keep alpha.

// Defines the three kernels from `pair`, the sum of the taps at a distance on either side.
#define GAUSSIAN_KERNELS(name13, name7, name3, parameters, pair) \
    vec4 name13 parameters { \
        return 0.19764 * texSample2D(g_Texture0, uv) \
            + 0.29599 * pair(1.4092) + 0.09353 * pair(3.2979) + 0.01166 * pair(5.2063); \
    } \
    vec4 name7 parameters { \
        return 0.29718 * pair(0.6389) + 0.20282 * pair(2.3516); \
    } \
    vec4 name3 parameters { \
        return 0.5 * texSample2D(g_Texture0, uv) + 0.25 * pair(1.0); \
    }

vec4 blurPairAlong(vec2 uv, vec2 offset) {
    return texSample2D(g_Texture0, uv + offset) + texSample2D(g_Texture0, uv - offset);
}

vec4 blurPairAround(vec2 uv, vec2 center, float angle) {
    vec2 arm = uv - center;
    return blurPairAlong(center + arm * cos(angle), vec2(-arm.y, arm.x) * sin(angle));
}

#define PAIR_ALONG(texels) blurPairAlong(uv, stride * texels)
GAUSSIAN_KERNELS(blur13a, blur7a, blur3a, (vec2 uv, vec2 stride), PAIR_ALONG)

// A radial blur turns about `center`, by a fortieth of a radian a texel when `amount` is 1.
#define PAIR_AROUND(texels) blurPairAround(uv, center, amount * 0.025 * texels)
GAUSSIAN_KERNELS(blurRadial13a, blurRadial7a, blurRadial3a, (vec2 uv, vec2 center, float amount), PAIR_AROUND)

#undef PAIR_ALONG
#undef PAIR_AROUND
#undef GAUSSIAN_KERNELS

vec3 blur13(vec2 uv, vec2 stride) {
    return blur13a(uv, stride).rgb;
}

vec3 blur7(vec2 uv, vec2 stride) {
    return blur7a(uv, stride).rgb;
}

vec3 blur3(vec2 uv, vec2 stride) {
    return blur3a(uv, stride).rgb;
}
