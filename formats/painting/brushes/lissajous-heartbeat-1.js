// Marks trace Lissajous figures, and swell on the beat.

const BEAT_A = 3; // @ui 0 8 Swings across for each lap
const BEAT_B = 2; // @ui 0 8 Swings down for each lap
const LOOP = 12; // @ui 0 200 Size of the figure, in pixels
const FLOW = 0.15; // @ui 0 2 Laps a second

/**
 * @param {number} t
 * @param {Mark} mark
 * @returns {Pose}
 */
export function move(t, mark) {
	const across = FLOW * BEAT_A * t + random(mark, 0);
	const down = FLOW * BEAT_B * t + random(mark, 1);
	return { dx: LOOP * wave(across), dy: LOOP * wave(down), scale: 1 + 0.35 * pulse(across) ** 4 };
}
