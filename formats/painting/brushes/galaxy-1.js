// Marks orbit the stroke's centre in a tilted disc.

const SPIN = 0.02; // @ui -1 1 Clockwise turns a second
const FLATTEN = 1; // @ui 0.2 1 Height of the disc over its width
const SHIMMER_RATE = 0.4; // @ui 0 4 Shimmers a second

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	const turn = 2 * Math.PI * SPIN * t;
	const x = mark.x - mark.center.x;
	const y = mark.y - mark.center.y;
	const orbit = polar(Math.atan2(y / FLATTEN, x) + turn, Math.hypot(x, y / FLATTEN));
	const alpha = mix(0.6, 1, pulse(own(mark, 0, SHIMMER_RATE, t)));
	return { dx: orbit.dx - x, dy: orbit.dy * FLATTEN - y, turn, alpha };
}
