// Marks climb a bending stem, in the photograph's colour beneath them.

const REACH = 50; // @ui 0 600 Length of the stem, in pixels
const BEND = 0.15; // @ui 0 1 Most turns along it
const GROW_RATE = 0.12; // @ui 0 2 Climbs a second

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	const age = fract(own(mark, 0, GROW_RATE, t));
	const grown = smoothstep(0, 0.75, age);
	const turn = 2 * Math.PI * BEND * grown * (2 * random(mark, 1) - 1);
	const { dx, dy } = polar(mark.angle + turn / 2, REACH * grown);
	const color = photo(mark.x + dx, mark.y + dy);
	return { dx, dy, turn, scale: mix(0.3, 1, grown), alpha: fadeEnds(age, 0.1, 0.25), color };
}
