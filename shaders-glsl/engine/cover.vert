#version 450
// Covers the target, with uv (0, 0) at its top left.

layout(location = 0) in vec2 a_TexCoord;
layout(location = 0) out vec2 uv;

void main() {
    uv = a_TexCoord;
    gl_Position = vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);
}
