// Marks flicker, and drift along their angle once a life.

const SPEED = 30; // @ui 0 400 Drift, in pixels a second
const TWINKLE_RATE = 2; // @ui 0 8 Flickers a second

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	const age = fract((t - mark.born) / mark.life);
	const flicker = mix(0.35, 1, pulse(own(mark, 0, TWINKLE_RATE, t)));
	return {
		...polar(mark.angle, SPEED * mark.life * (age - 0.5)),
		scale: mix(0.8, 1, flicker),
		alpha: flicker * (SPEED > 0 ? fadeEnds(age, 0.2, 0.2) : 1),
	};
}
