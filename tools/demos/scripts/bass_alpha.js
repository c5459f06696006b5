'use strict';

const audio = engine.registerAudioBuffers(engine.AUDIO_RESOLUTION_16);
let resting = 1;
let level = 0;

/** @param {number} value */
export function init(value) {
	resting = value;
	return value;
}

/** Brightens the layer with the bass: at once on a beat, then fading. */
export function update() {
	const bass = Math.max(audio.average[0], audio.average[1], audio.average[2]);
	level = Math.max(Math.min(bass, 1), level - engine.frametime * 2);
	return resting + (1 - resting) * level;
}
