// Marks curl away from their place, change colour, and return.

const DISTANCE = 50; // @ui 0 600 Reach, in pixels
const CURL = 0.25; // @ui 0 2 Most turns on the way
const BREAK_RATE = 0.12; // @ui 0 2 Journeys a second
const TINT = 0.4; // @ui 0 1 Change of colour

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	const out = pulse(own(mark, 0, BREAK_RATE, t)) ** 2;
	const turn = 2 * Math.PI * CURL * out * (2 * random(mark, 1) - 1);
	const [red, green, blue] = mark.color;
	const color = blend(mark.color, [green, blue, red], TINT * out);
	return { ...polar(mark.angle + turn, DISTANCE * out), turn, color };
}
