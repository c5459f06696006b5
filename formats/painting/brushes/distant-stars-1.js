// Small stars twinkle in eight colour families.

const TWINKLE_RATE = 0.3; // @ui 0 4 Twinkles a second
const DEPTH = 0.7; // @ui 0 1 How far they dim
const TINT = 0.6; // @ui 0 1 Share of the family's colour

/** @type {Color[]} */
const families = [
	[170, 196, 255],
	[255, 226, 170],
	[255, 170, 190],
	[160, 240, 225],
	[240, 240, 255],
	[255, 190, 140],
	[205, 175, 255],
	[255, 245, 205],
];

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	const light = 1 - DEPTH * pulse(own(mark, 0, TWINKLE_RATE, t));
	return { scale: mix(0.7, 1, light), alpha: light, color: blend(mark.color, families[mark.index % 8], TINT) };
}
