// The texture times the layer's colour and alpha, and times the two constants that older materials set.

uniform sampler2D g_Texture0; // {"default":"util/white"}
uniform vec4 g_Color4;
uniform float g_MaterialBrightness; // {"material":"Brightness","default":1}
uniform float g_MaterialAlpha; // {"material":"Alpha","default":1}

varying vec2 v_TexCoord;

void main() {
    gl_FragColor = texSample2D(g_Texture0, v_TexCoord) * g_Color4 * vec4(CAST3(g_MaterialBrightness), g_MaterialAlpha);
}
