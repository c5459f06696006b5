#include "common.h"

varying vec2 v_TexCoord;

uniform sampler2D g_Texture0; // {"hidden":true}

uniform float g_Time;

uniform float u_Curvature; // {"material":"curvature","label":"Curvature","default":0.15,"range":[0,1]}
uniform float u_Aberration; // {"material":"aberration","label":"Colour fringes","default":0.25,"range":[0,1]}
uniform float u_Scanlines; // {"material":"scanlines","label":"Scan lines","default":0.15,"range":[0,1]}
uniform float u_Glitch; // {"material":"glitch","label":"Glitch","default":0.25,"range":[0,1]}
uniform float u_Noise; // {"material":"noise","label":"Noise","default":0.15,"range":[0,1]}
uniform float u_Vignette; // {"material":"vignette","label":"Vignette","default":0.4,"range":[0,1]}

// For whole numbers. Every step is exact, so the noise does not depend on how a driver orders its arithmetic.
float hash(vec2 seed) {
	vec2 p = frac(seed * vec2(163.0, 189.0) / 1024.0) * 1024.0 + 17.0;
	float q = frac((p.x * p.y + p.x) / 2048.0) * 2048.0;
	return frac(q * (p.x + p.y + 1.0) / 4096.0);
}

void main() {
	// Bulge the glass, keeping its corners in place.
	vec2 centered = v_TexCoord - 0.5;
	float radius2 = dot(centered, centered);
	vec2 uv = 0.5 + centered * (1.0 + u_Curvature * (radius2 - 0.5) * 0.4);

	// Now and then a slice of the picture slips sideways.
	float tick = mod(floor(g_Time * 12.0), 97.0);
	float slice = floor(uv.y * 48.0);
	float slip = step(0.97, hash(vec2(slice, tick))) * (hash(vec2(tick, slice)) - 0.5);
	uv.x += slip * u_Glitch * 0.04;

	// The three guns land apart, more so towards the edges.
	vec2 fringe = (centered * 0.008 + vec2(0.001 + slip * 0.02, 0.0)) * u_Aberration;
	vec4 color = texSample2D(g_Texture0, uv);
	color.r = texSample2D(g_Texture0, uv + fringe).r;
	color.b = texSample2D(g_Texture0, uv - fringe).b;

	float scan = sin((uv.y * 270.0 - frac(g_Time * 2.0)) * M_PI_2);
	float hum = sin((uv.y - frac(g_Time * 0.15)) * M_PI_2);
	color.rgb *= 1.0 + u_Scanlines * (scan * 0.5 + hum * 0.2);
	color.rgb += (hash(floor(v_TexCoord * vec2(640.0, 360.0)) + tick) - 0.5) * u_Noise * 0.15;
	color.rgb *= 1.0 - u_Vignette * smoothstep(0.1, 0.55, radius2);

	gl_FragColor = color;
}
