// Marks are thrown along their angle, fall and fade, once a life.

const SPREAD = 60; // @ui 0 600 Throw, in pixels
const GRAVITY = 30; // @ui -600 600 Fall, in pixels
const SWELL = 0.6; // @ui 0 4 Growth in size

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	const age = fract((t - mark.born) / mark.life);
	const { dx, dy } = polar(mark.angle, SPREAD * (0.5 + random(mark, 0)) * age * (2 - age));
	return { dx, dy: dy + GRAVITY * age * age, scale: 1 + SWELL * age, alpha: fadeEnds(age, 0.08, 0.6) };
}
