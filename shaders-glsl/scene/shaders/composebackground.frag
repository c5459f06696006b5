// The layer so far, over the part of the scene that lies behind it.

uniform sampler2D g_Texture0;
uniform sampler2D g_Texture1; // {"default":"_rt_FullFrameBuffer"}

varying vec2 v_TexCoord;
varying vec3 v_ScreenCoord;

void main() {
    vec4 layer = texSample2D(g_Texture0, v_TexCoord);
    vec3 behind = texSample2D(g_Texture1, v_ScreenCoord.xy / v_ScreenCoord.z * vec2(0.5, -0.5) + 0.5).rgb;
    gl_FragColor = vec4(mix(behind, layer.rgb, layer.a), 1.0);
}
