// One instance is one quad: a sprite, or with RIBBON a piece of a rope or trail.
// [COMBO] {"material":"ui_editor_properties_refract","combo":"REFRACT","type":"options","default":0}

uniform mat4 g_ModelViewProjectionMatrix;
uniform mat4 g_ModelMatrix;
uniform vec3 g_EyePosition;
uniform vec4 g_Texture0Resolution;
// A cell's width and height in uv, the number of frames, and the cells in a row.
uniform vec4 g_SpriteSheet;
uniform float g_Overbright; // {"material":"ui_editor_properties_overbright","default":1.0}
uniform float g_RefractAmount; // {"material":"ui_editor_properties_refract_amount","default":0.05}

attribute vec2 a_TexCoord;
attribute vec4 a_PositionPhase;
attribute vec3 a_Across;
attribute vec3 a_Along;
attribute vec4 a_Color;
#if RIBBON
attribute vec4 a_EndAcrossPhase;
attribute vec4 a_EndColor;
#endif

varying vec2 v_TexCoord;
varying vec4 v_Color;
#if SPRITESHEET && FRAMEBLEND
// The same place in the next frame, and that frame's share.
varying vec3 v_NextFrame;
#endif
#if REFRACT
varying vec3 v_ScreenCoord;
// How far a normal leaning right (xy) or up (zw) moves the view of the scene.
varying vec4 v_Bend;

vec2 ScreenDirection(vec3 direction) {
    vec2 onScreen = mul(vec4(direction, 0.0), g_ModelMatrix).xy;
    return onScreen / max(length(onScreen), 1e-6);
}
#endif

vec2 CellOrigin(float frame) {
    float row = floor((frame + 0.5) / g_SpriteSheet.w);
    return vec2(frame - row * g_SpriteSheet.w, row) * g_SpriteSheet.xy;
}

void main() {
#if SPRITESHEET
    vec2 cell = g_SpriteSheet.xy;
#else
    vec2 cell = g_Texture0Resolution.zw / g_Texture0Resolution.xy;
#endif

#if RIBBON
    vec4 edge = mix(vec4(a_Across, a_PositionPhase.w), a_EndAcrossPhase, a_TexCoord.y);
    vec3 right = edge.xyz;
    vec3 up = -a_Along;
    vec3 position = a_PositionPhase.xyz + right * (a_TexCoord.x - 0.5) + a_Along * a_TexCoord.y;
    vec2 uv = vec2(a_TexCoord.x, edge.w) * cell;
    vec4 color = mix(a_Color, a_EndColor, a_TexCoord.y);
#else
    vec2 texels = cell * g_Texture0Resolution.xy;
    vec3 right = a_Across;
    vec3 up = a_Along * (texels.y / texels.x);
#if FACEEYE
    // A streak that flies at the viewer keeps its flat side to the eye.
    vec3 sight = mul(vec4(a_PositionPhase.xyz, 1.0), g_ModelMatrix).xyz - g_EyePosition;
    vec3 side = mul(g_ModelMatrix, vec4(cross(sight, mul(vec4(up, 0.0), g_ModelMatrix).xyz), 0.0)).xyz;
    right = side * (length(right) / max(length(side), 1e-6));
#endif
    vec3 position = a_PositionPhase.xyz + right * (a_TexCoord.x - 0.5) + up * (0.5 - a_TexCoord.y);
    vec2 uv = a_TexCoord * cell;
    vec4 color = a_Color;
#if SPRITESHEET
    float played = a_PositionPhase.w * g_SpriteSheet.z;
    float last = g_SpriteSheet.z - 1.0;
    float frame = min(floor(played), last);
#if FRAMEBLEND
    v_NextFrame = vec3(uv + CellOrigin(min(frame + 1.0, last)), played - frame);
#endif
    uv += CellOrigin(frame);
#endif
#endif

    vec4 clipPosition = mul(vec4(position, 1.0), g_ModelViewProjectionMatrix);
    gl_Position = clipPosition;
    v_TexCoord = uv;
    v_Color = vec4(color.rgb * g_Overbright, color.a);
#if REFRACT
    v_ScreenCoord = clipPosition.xyw;
    // Like a lens, each side shows what lies beyond the other.
    v_Bend = vec4(ScreenDirection(right), ScreenDirection(up)) * (-2.0 * g_RefractAmount * color.a);
#endif
}
