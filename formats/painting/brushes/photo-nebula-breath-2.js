// Clouds breathe, within an endless loop of dark rest, fade in, bright hold and fade out.

const BREATH_RATE = 0.08; // @ui 0 1 Breaths a second
const DEPTH = 0.6; // @ui 0 1 How far they dim
const SWELL = 0.15; // @ui 0 1 How far they shrink
const DARK_REST = 3; // @ui 0 60 Seconds
const FADE_IN = 4; // @ui 0.1 60 Seconds
const BRIGHT_HOLD = 5; // @ui 0 60 Seconds
const FADE_OUT = 4; // @ui 0.1 60 Seconds
const STAGGER = 1; // @ui 0 1 How far apart clouds enter the loop
const FLOOR = 0.15; // @ui 0 1 Light that a dark cloud keeps

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	const ebb = 0.65 * pulse(own(mark, 0, BREATH_RATE, t)) + 0.35 * pulse(own(mark, 1, 0.375 * BREATH_RATE, t));
	const length = DARK_REST + FADE_IN + BRIGHT_HOLD + FADE_OUT;
	const level = plateau(length * fract(t / length + STAGGER * random(mark, 2)), DARK_REST, FADE_IN, BRIGHT_HOLD, FADE_OUT);
	return { scale: 1 - SWELL * ebb, alpha: (1 - DEPTH * ebb) * mix(FLOOR, 1, level) };
}
