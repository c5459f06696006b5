// Strokes light in turn, and nothing moves. Set each stroke's seed to its azimuth, as a share of the circle.

const SWEEP_RATE = 0.2; // @ui -2 2 Circuits a second
const WIDTH = 0.3; // @ui 0.02 1 Share of the circle that is lit
const FLOOR = 0.1; // @ui 0 1 Light that a dark stroke keeps

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	const away = Math.abs(fract(SWEEP_RATE * t - mark.strokeSeed + 0.5) - 0.5);
	const light = 1 - smoothstep(0, WIDTH / 2, away);
	return { scale: mix(0.85, 1, light), alpha: mix(FLOOR, 1, light) };
}
