#version 450
// One colour.

layout(set = 0, binding = 0) uniform Uniforms {
    vec4 fill;
};

layout(location = 0) out vec4 color;

void main() {
    color = fill;
}
