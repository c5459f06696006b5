// Stars breathe in eight families. A dot is a core and begins a star; streaks are its rays, and a ring its halo.

const BREATH_RATE = 0.2; // @ui 0 2 Breaths a second
const DEPTH = 0.5; // @ui 0 1 How far they dim
const RAY_PULSE = 0.5; // @ui 0 1 How far rays draw in
const TINT = 0.7; // @ui 0 1 Share of the family's colour

/** @type {{ color: Color, pace: number, flutter: number }[]} */
const families = [
	{ color: [155, 180, 255], pace: 1, flutter: 0.1 },
	{ color: [195, 212, 255], pace: 1.375, flutter: 0.35 },
	{ color: [240, 244, 255], pace: 0.75, flutter: 0 },
	{ color: [255, 248, 230], pace: 1.125, flutter: 0.2 },
	{ color: [255, 232, 180], pace: 0.625, flutter: 0.45 },
	{ color: [255, 205, 145], pace: 0.875, flutter: 0.3 },
	{ color: [255, 165, 125], pace: 0.5, flutter: 0.5 },
	{ color: [185, 240, 255], pace: 1.625, flutter: 0.15 },
];

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	const { color, pace, flutter } = families[mark.star % 8];
	const breath = BREATH_RATE * pace * t + random(star(mark), 0);
	const ebb = mix(pulse(breath), pulse(3 * breath), flutter);
	const light = 1 - DEPTH * ebb;
	const part = {
		dot: { scale: mix(0.85, 1, light), alpha: mix(0.5, 1, light) },
		streak: { scale: 1 - RAY_PULSE * ebb, alpha: light },
		ring: { scale: 1 + 0.2 * DEPTH * ebb, alpha: light * light },
	};
	return { ...part[mark.shape], color: blend(mark.color, color, TINT) };
}
