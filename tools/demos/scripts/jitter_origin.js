'use strict';

/** @type {Vec3} */
let home;
let nextJump = 0;

/** @param {Vec3} value */
export function init(value) {
	home = value.copy();
	return value;
}

/**
 * Throws the layer sideways every so often, and lets it slide home.
 * @param {Vec3} value
 */
export function update(value) {
	if (engine.runtime < nextJump) {
		return value.mix(home, Math.min(engine.frametime * 8, 1));
	}
	nextJump = engine.runtime + 0.4 + Math.random() * 1.6;
	return home.add(new Vec3((Math.random() - 0.5) * engine.canvasSize.x * 0.03, 0, 0));
}
