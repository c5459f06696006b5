varying vec2 v_TexCoord;

uniform sampler2D g_Texture0; // {"hidden":true}
uniform sampler2D g_Texture1; // {"hidden":true}

uniform float u_Response; // {"material":"response","label":"Response","default":0.8,"range":[0.01,1]}

void main() {
	vec4 present = texSample2D(g_Texture0, v_TexCoord);
	vec4 history = texSample2D(g_Texture1, v_TexCoord);
	gl_FragColor = mix(history, present, u_Response);
}
