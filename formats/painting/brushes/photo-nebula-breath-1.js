// Clouds breathe on two sines.

const BREATH_RATE = 0.08; // @ui 0 1 Breaths a second
const DEPTH = 0.6; // @ui 0 1 How far they dim
const SWELL = 0.15; // @ui 0 1 How far they shrink

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	const ebb = 0.65 * pulse(own(mark, 0, BREATH_RATE, t)) + 0.35 * pulse(own(mark, 1, 0.375 * BREATH_RATE, t));
	return { scale: 1 - SWELL * ebb, alpha: 1 - DEPTH * ebb };
}
