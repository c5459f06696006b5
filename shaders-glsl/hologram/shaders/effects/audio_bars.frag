// [COMBO] {"material":"Blend mode","combo":"BLENDMODE","type":"imageblending","default":7}

#include "common_blending.h"

#define BANDS 32

varying vec2 v_TexCoord;

uniform sampler2D g_Texture0; // {"hidden":true}

uniform float g_AudioSpectrum32Left[BANDS];
uniform float g_AudioSpectrum32Right[BANDS];

uniform vec3 u_BaseColor; // {"material":"base color","label":"Base colour","type":"color","default":"0.1 0.8 1"}
uniform vec3 u_PeakColor; // {"material":"peak color","label":"Peak colour","type":"color","default":"1 0.3 0.8"}
uniform vec2 u_Height; // {"material":"height","label":"Least and greatest height","default":"0.015 0.3"}
uniform float u_Spacing; // {"material":"spacing","label":"Bar spacing","default":0.35,"range":[0,0.9]}
uniform float u_Segments; // {"material":"segments","label":"Segments","default":72,"range":[8,200]}
uniform float u_Opacity; // {"material":"opacity","label":"Opacity","default":0.7,"range":[0,1]}

// 1 inside each unit cell and 0 in the gap between cells.
float cell(float position, float gap) {
	return 1.0 - smoothstep(0.9 - gap, 1.0 - gap, abs(frac(position) * 2.0 - 1.0));
}

void main() {
	vec4 scene = texSample2D(g_Texture0, v_TexCoord);

	// Each channel has half of the frame, with its bass at the outer edge.
	float position = (1.0 - abs(v_TexCoord.x * 2.0 - 1.0)) * BANDS;
	int band = min(position, BANDS - 1);
	float level = v_TexCoord.x < 0.5 ? g_AudioSpectrum32Left[band] : g_AudioSpectrum32Right[band];

	float rise = 1.0 - v_TexCoord.y;
	float top = mix(u_Height.x, u_Height.y, saturate(level));
	float bar = cell(position, u_Spacing) * cell(rise * u_Segments, 0.2) * step(rise, top);
	vec3 color = mix(u_BaseColor, u_PeakColor, saturate(rise / u_Height.y));

	float opacity = bar * u_Opacity;
	gl_FragColor = vec4(ApplyBlending(BLENDMODE, scene.rgb, color, opacity), max(scene.a, opacity));
}
