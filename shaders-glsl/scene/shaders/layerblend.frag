// [COMBO] {"combo":"BLENDMODE","default":0}

#include "common_blending.h"

uniform sampler2D g_Texture0;
#if BLENDMODE
uniform sampler2D g_Texture1; // {"default":"_rt_FullFrameBuffer"}
#endif

varying vec2 v_TexCoord;
varying vec3 v_ScreenCoord;

void main() {
    vec4 layer = texSample2D(g_Texture0, v_TexCoord);
#if BLENDMODE
    vec4 backdrop = texSample2D(g_Texture1, v_ScreenCoord.xy / v_ScreenCoord.z * vec2(0.5, -0.5) + 0.5);
    gl_FragColor = vec4(ApplyBlending(BLENDMODE, backdrop.rgb, layer.rgb, layer.a), max(backdrop.a, layer.a));
#else
    gl_FragColor = layer;
#endif
}
