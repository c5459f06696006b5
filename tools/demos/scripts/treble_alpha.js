'use strict';

import * as WEMath from 'WEMath';

export var scriptProperties = createScriptProperties()
	.addSlider({ name: 'quiet', label: 'Alpha in silence', value: 0.2, min: 0, max: 1, integer: false })
	.addSlider({ name: 'loud', label: 'Alpha at full volume', value: 0.8, min: 0, max: 1, integer: false })
	.finish();

const audio = engine.registerAudioBuffers(engine.AUDIO_RESOLUTION_64);

/**
 * Follows the mean of the upper half of the spectrum.
 * @param {number} value
 */
export function update(value) {
	let sum = 0;
	for (let band = 32; band < 64; band++) {
		sum += audio.average[band];
	}
	const target = WEMath.mix(scriptProperties.quiet, scriptProperties.loud, Math.min(sum / 32, 1));
	return WEMath.mix(value, target, Math.min(engine.frametime * 15, 1));
}
