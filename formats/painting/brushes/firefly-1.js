// Marks wander and blink.

const WANDER = 40; // @ui 0 300 Range, in pixels
const WANDER_RATE = 0.07; // @ui 0 1 Loops a second
const BLINK_RATE = 0.35; // @ui 0 4 Blinks a second

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	/** @param {number} n */
	const roam = (n) => 0.7 * wave(own(mark, n, WANDER_RATE, t)) + 0.3 * wave(own(mark, n + 1, 2.25 * WANDER_RATE, t));
	const light = smoothstep(0.35, 0.95, pulse(own(mark, 4, BLINK_RATE, t)));
	return { dx: WANDER * roam(0), dy: WANDER * roam(2), scale: mix(0.7, 1, light), alpha: mix(0.06, 1, light) };
}
