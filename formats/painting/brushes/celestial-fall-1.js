// An image falls, and fades at both ends of its fall. At t = 0 it is where it was cut from.

const TRAVEL = 230; // @ui -4000 4000 Pixels
const CYCLE = 10.8; // @ui 0.5 120 Seconds
const START = 0.1; // @ui 0 1 Share of the fall at t = 0
const FADE_IN = 0.075; // @ui 0.001 0.5 Share of the fall
const FADE_OUT = 0.16; // @ui 0.001 0.5 Share of the fall

/**
 * @param {number} t
 * @param {CutOut} object
 * @returns {Placed}
 */
export function move(t, object) {
	const fallen = fract(t / CYCLE + START);
	return { y: object.y + TRAVEL * (fallen - fract(START)), alpha: fadeEnds(fallen, FADE_IN, FADE_OUT) };
}
