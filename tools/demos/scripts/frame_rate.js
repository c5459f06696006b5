'use strict';

let frames = 0;
let seconds = 0;

/**
 * Shows the mean frame rate of the last half second.
 * @param {string} value
 */
export function update(value) {
	frames += 1;
	seconds += engine.frametime;
	if (seconds < 0.5) {
		return value;
	}
	const rate = Math.round(frames / seconds);
	frames = 0;
	seconds = 0;
	return `${rate} FPS`;
}
