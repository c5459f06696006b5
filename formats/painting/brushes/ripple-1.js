// Marks widen, in the photograph's colour at their edge.

const RADIUS = 40; // @ui 0 400 Growth, in pixels
const RIPPLE_RATE = 0.3; // @ui 0 4 Ripples a second

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	const age = fract(own(mark, 0, RIPPLE_RATE, t));
	const size = mark.size + 2 * RADIUS * age * (2 - age);
	const edge = polar(mark.angle, size / 2);
	return { scale: size / mark.size, alpha: fadeEnds(age, 0.1, 0.8), color: photo(mark.x + edge.dx, mark.y + edge.dy) };
}
