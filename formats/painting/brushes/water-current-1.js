// Columns of the photograph rise and fall, pinned at both sides of the painted box.

const WAVE_HEIGHT = 6; // @ui 0 48 Pixels
const WAVELENGTH = 140; // @ui 32 2000 Pixels
const FLOW_RATE = 0.25; // @ui 0 2 Waves a second

/**
 * @param {number} t
 * @param {Point} point
 * @returns {Warped}
 */
export function warp(t, point) {
	const [u, flow] = [point.x / WAVELENGTH, FLOW_RATE * t];
	const swell = 0.61 * wave(u - flow) + 0.39 * wave(0.47 * u + (47 / 64) * flow);
	return { dy: WAVE_HEIGHT * point.coverage * wave(point.across / 2) * swell };
}
