#version 450
// A 13-texel Gaussian along one axis, in seven bilinear taps.

layout(set = 0, binding = 0) uniform Uniforms {
    vec4 texel;
};
layout(set = 0, binding = 1) uniform texture2D image;
layout(set = 0, binding = 2) uniform sampler image_sampler;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec3 tap(float texels) {
    return texture(sampler2D(image, image_sampler), uv + texel.xy * texels).rgb;
}

vec3 pair(float texels) {
    return tap(texels) + tap(-texels);
}

void main() {
    color = vec4(0.19764 * tap(0.0) + 0.29599 * pair(1.4092) + 0.09353 * pair(3.2979) + 0.01166 * pair(5.2063), 1.0);
}
