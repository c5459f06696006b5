'use strict';

import * as WEColor from 'WEColor';

/** @type {Vec3} */
let start;

/** @param {Vec3} value */
export function init(value) {
	start = WEColor.rgb2hsv(value);
	return value;
}

/** Swings the hue slowly about the authored colour. */
export function update() {
	return WEColor.hsv2rgb(new Vec3(start.x + Math.sin(engine.runtime * 0.3) * 0.12, start.y, start.z));
}
