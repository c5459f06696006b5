#version 450
// One of two images.

layout(set = 0, binding = 0) uniform Uniforms {
    vec4 is_second;
};
layout(set = 0, binding = 1) uniform texture2D first;
layout(set = 0, binding = 2) uniform sampler first_sampler;
layout(set = 0, binding = 3) uniform texture2D second;
layout(set = 0, binding = 4) uniform sampler second_sampler;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = mix(texture(sampler2D(first, first_sampler), uv), texture(sampler2D(second, second_sampler), uv), is_second.x);
}
