uniform sampler2D g_Texture0; // {"default":"_rt_FullFrameBuffer"}
uniform vec4 g_Color4;

varying vec3 v_ScreenCoord;

void main() {
    vec2 screenCoord = v_ScreenCoord.xy / v_ScreenCoord.z * vec2(0.5, -0.5) + 0.5;
    gl_FragColor = texSample2D(g_Texture0, screenCoord) * g_Color4;
}
