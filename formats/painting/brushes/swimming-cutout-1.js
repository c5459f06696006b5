// A cut-out that faces right swims to and fro, and turns at each end.

const RANGE = 160; // @ui 0 2000 Pixels to each side
const CYCLE = 16; // @ui 1 120 Seconds there and back
const BOB = 14; // @ui 0 400 Pixels up and down
const WAG = 0.06; // @ui 0 1 Radians
const WAG_RATE = 0.9; // @ui 0 6 Wags a second

/**
 * @param {number} t
 * @param {CutOut} object
 * @returns {Placed}
 */
export function move(t, object) {
	const lap = t / CYCLE;
	return {
		x: object.x + RANGE * wave(lap),
		y: object.y + BOB * wave(2 * lap),
		rotation: WAG * wave(WAG_RATE * t),
		scaleX: 2 * smoothstep(-0.25, 0.25, wave(lap + 0.25)) - 1,
	};
}
