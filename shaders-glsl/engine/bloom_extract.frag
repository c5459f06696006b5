#version 450
// Reduces the scene to a quarter of its size and keeps what is brighter than the threshold.

layout(set = 0, binding = 0) uniform Uniforms {
    vec4 gain_and_threshold;
    vec4 texel;
};
layout(set = 0, binding = 1) uniform texture2D image;
layout(set = 0, binding = 2) uniform sampler image_sampler;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

// How far the glow is pushed away from grey, so that it keeps its hue when it is added to the scene.
const float SATURATION = 2.0;

vec3 tap(vec2 corner) {
    return texture(sampler2D(image, image_sampler), uv + corner * texel.xy).rgb;
}

void main() {
    vec3 mean = 0.25 * (tap(vec2(-1.0, -1.0)) + tap(vec2(1.0, -1.0)) + tap(vec2(-1.0, 1.0)) + tap(vec2(1.0, 1.0)));
    vec3 bright = mean * clamp(max(mean.r, max(mean.g, mean.b)) - gain_and_threshold.w, 0.0, 1.0);
    vec3 grey = vec3(dot(bright, vec3(0.299, 0.587, 0.114)));
    color = vec4(max(mix(grey, bright, SATURATION), 0.0) * gain_and_threshold.rgb, 1.0);
}
