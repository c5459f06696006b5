// The live arrays of `engine.registerAudioBuffers`.

import { host } from './host.js';
import { requireModuleScope, running, scripts } from './scripts.js';

/**
 * Each script has levels of its own, since it may write to them: the left, right and average bands in turn.
 * @type {{ script: number, resolution: number, levels: Float32Array }[]}
 */
export let listeners = [];

// Taken before it is guarded: these copies are small.
const { set } = Float32Array.prototype;

export function registerAudioBuffers(resolution = 16) {
	requireModuleScope(true, 'registerAudioBuffers');
	if (![16, 32, 64].includes(resolution)) {
		throw new RangeError('the resolution must be 16, 32 or 64');
	}
	const levels = host.bands(resolution);
	listeners.push({ script: running.number, resolution, levels });
	/** @param {number} index */
	const channel = (index) => levels.subarray(index * resolution, (index + 1) * resolution);
	return { left: channel(0), right: channel(1), average: channel(2) };
}

export function refreshAudio() {
	/** @type {Record<number, Float32Array>} */
	const fresh = {};
	for (const { resolution, levels } of listeners) {
		// A script can give its buffer away.
		if (levels.length > 0) {
			set.call(levels, (fresh[resolution] ??= host.bands(resolution)));
		}
	}
}

export function dropOrphanedListeners() {
	listeners = listeners.filter(({ script }) => scripts.has(script));
}
