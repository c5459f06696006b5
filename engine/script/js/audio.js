// The live arrays of `engine.registerAudioBuffers`.

import { host } from './host.js';
import { requireModuleScope, running, scripts } from './scripts.js';

/**
 * Each script has arrays of its own, since it may write to them.
 * @type {{ script: number, arrays: Float32Array[] }[]}
 */
export let listeners = [];

// Taken before it is guarded: these copies are small.
const { set } = Float32Array.prototype;

/** @param {number} [resolution] */
export function registerAudioBuffers(resolution = 16) {
	requireModuleScope(true, 'registerAudioBuffers');
	if (![16, 32, 64].includes(resolution)) {
		throw new RangeError('the resolution must be 16, 32 or 64');
	}
	const arrays = host.bands(resolution);
	listeners.push({ script: running.number, arrays });
	return { left: arrays[0], right: arrays[1], average: arrays[2] };
}

export function refreshAudio() {
	/** @type {Record<number, Float32Array[]>} */
	const fresh = {};
	for (const { arrays } of listeners) {
		const { length } = arrays[0];
		fresh[length] ??= host.bands(length);
		arrays.forEach((array, channel) => array.length && set.call(array, fresh[length][channel]));
	}
}

export function dropOrphanedListeners() {
	listeners = listeners.filter(({ script }) => scripts.has(script));
}
