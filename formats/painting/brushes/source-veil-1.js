// The photograph fades to transparent, and returns.

const SHOWN_HOLD = 4; // @ui 0 60 Seconds
const FADE_OUT = 3; // @ui 0.1 60 Seconds
const HIDDEN_HOLD = 2; // @ui 0 60 Seconds
const FADE_IN = 3; // @ui 0.1 60 Seconds
const FLOOR = 0.02; // @ui 0 1 Opacity when hidden
const FEATHER = 0.4; // @ui 0.01 1 Share of the depth that is a soft edge

/**
 * @param {number} t
 * @param {Point} point
 * @returns {Warped}
 */
export function warp(t, point) {
	const length = SHOWN_HOLD + FADE_OUT + HIDDEN_HOLD + FADE_IN;
	const hidden = plateau(length * fract(t / length), SHOWN_HOLD, FADE_OUT, HIDDEN_HOLD, FADE_IN);
	return { alpha: mix(1, FLOOR, hidden * point.coverage * smoothstep(0, FEATHER, point.depth)) };
}
