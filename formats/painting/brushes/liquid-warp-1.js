// The photograph swirls.

const STRENGTH = 8; // @ui 0 48 Pixels
const WAVELENGTH = 180; // @ui 32 2000 Pixels
const FLOW_RATE = 0.12; // @ui 0 2 Waves a second

/**
 * @param {number} t
 * @param {Point} point
 * @returns {Warped}
 */
export function warp(t, point) {
	const [u, v, flow] = [point.x / WAVELENGTH, point.y / WAVELENGTH, FLOW_RATE * t];
	const reach = STRENGTH * point.coverage;
	return {
		dx: reach * (0.6 * wave(v + flow) + 0.4 * wave(0.5 * (u + v) - 0.75 * flow)),
		dy: reach * (0.6 * wave(u - flow + 0.25) + 0.4 * wave(0.5 * (u - v) + 0.625 * flow)),
	};
}
