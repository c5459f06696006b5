#include "common_fragment.h"

uniform sampler2D g_Texture0; // {"default":"util/white","formatcombo":true}

varying vec2 v_TexCoord;
varying vec4 v_Color;
#if SPRITESHEET && FRAMEBLEND
varying vec3 v_NextFrame;
#endif

#if REFRACT
uniform sampler2D g_Texture1; // {"combo":"NORMALMAP","formatcombo":true}
uniform sampler2D g_Texture3; // {"default":"_rt_FullFrameBuffer"}

varying vec3 v_ScreenCoord;
varying vec4 v_Bend;
#endif

#if CUTOUT
uniform float g_CutoutStart; // {"material":"ui_editor_properties_cutout_start","default":0.1}
uniform float g_CutoutEnd; // {"material":"ui_editor_properties_cutout_end","default":0.2}
uniform float g_CutoutOpacity; // {"material":"ui_editor_properties_cutout_opacity","default":1.0}
#endif

void main() {
    vec4 texel = texSample2D(g_Texture0, v_TexCoord);
#if SPRITESHEET && FRAMEBLEND
    texel = mix(texel, texSample2D(g_Texture0, v_NextFrame.xy), v_NextFrame.z);
#endif
    vec4 color = ConvertTexture0Format(texel) * v_Color;

#if REFRACT
    vec2 behind = v_ScreenCoord.xy / v_ScreenCoord.z;
#if NORMALMAP
    vec4 normal = DecompressNormalWithMask(texSample2D(g_Texture1, v_TexCoord));
    behind += (v_Bend.xy * normal.x + v_Bend.zw * normal.y) * normal.w;
#endif
    color.rgb *= texSample2D(g_Texture3, behind * vec2(0.5, -0.5) + 0.5).rgb;
#endif

#if CUTOUT
    color.a = smoothstep(g_CutoutStart, g_CutoutEnd, color.a) * g_CutoutOpacity;
#endif
    gl_FragColor = color;
}
