// Marks flow along the stroke's path, and keep their offsets from it.

const SPEED = 40; // @ui -1000 1000 Pixels a second
const SWAY = 3; // @ui 0 100 Side to side, in pixels
const SWAY_RATE = 0.3; // @ui 0 4 Sways a second

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	const home = (mark.index + 0.5) / mark.count;
	const along = fract(home + (SPEED * t) / mark.path.length);
	const [from, to] = [mark.path.at(home), mark.path.at(along)];
	const sway = polar(to.angle + Math.PI / 2, SWAY * wave(own(mark, 0, SWAY_RATE, t)));
	return {
		dx: to.x - from.x + sway.dx,
		dy: to.y - from.y + sway.dy,
		turn: to.angle - mark.angle,
		alpha: fadeEnds(along, 0.15, 0.15),
	};
}
