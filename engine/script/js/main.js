// Sets up the world that scripts see, and exports what src/run calls.

import { dropOrphanedListeners, listeners, refreshAudio } from './audio.js';
import { installDate } from './date.js';
import { cursor, installGlobals, surroundings } from './globals.js';
import { installGuards } from './guards.js';
import { clock, host } from './host.js';
import { owners } from './owner.js';
import { applySettings } from './properties.js';
import { enter, running, scripts } from './scripts.js';
import { dropOrphanedTimers, nextTimer } from './timers.js';

export { collectTimers, fireTimer } from './timers.js';

/** @typedef {import('./vector.js').Vec2} Vec2 */
/** @typedef {import('./vector.js').Vec3} Vec3 */

installDate();
installGlobals();
installGuards();

/** @type {(screen: Vec2, canvas: Vec2) => void} */
export function setSizes(screen, canvas) {
	surroundings.screen = screen;
	surroundings.canvas = canvas;
}

/** @param {object} properties */
export function setUserProperties(properties) {
	surroundings.userProperties = properties;
}

/** @type {(runtime: number, frametime: number, local: number, screen: Vec2, world: Vec3, leftDown: boolean) => void} */
export function beginFrame(runtime, frametime, local, screen, world, leftDown) {
	clock.runtime = runtime;
	clock.frametime = frametime;
	clock.local = local;
	cursor.screen = screen;
	cursor.world = world;
	cursor.leftDown = leftDown;
	refreshAudio();
}

/** @type {(number: number, owner: Handle | undefined, layer: Handle | undefined, key: string) => void} */
export function beginModule(number, owner, layer, key) {
	scripts.set(number, { number, owner: owner ?? 0, layer: layer ?? 0, key, exports: undefined });
	enter(number);
}

/** @type {(exports: Record<string, any>, settings: string) => void} */
export function endModule(exports, settings) {
	running.exports = exports;
	applySettings(exports.scriptProperties, settings);
}

/** @type {(number: number, settings: string) => void} */
export function configure(number, settings) {
	applySettings(enter(number).exports?.scriptProperties, settings);
}

/**
 * Calls a script with its field's value, which the result replaces.
 * @type {(number: number, callback: string) => void}
 */
export function drive(number, callback) {
	const { owner, key, exports } = enter(number);
	const result = exports?.[callback](host.get(owner, key));
	if (result !== undefined) {
		host.set(owner, key, result);
	}
}

/** @type {(number: number, callback: string, event: unknown) => void} */
export function notify(number, callback, event) {
	enter(number).exports?.[callback](event);
}

export const generalSettings = () => ({ language: 'en-us' });

/** @param {Vec3} localPosition */
export const cursorEvent = (localPosition) => ({ button: 0, worldPosition: cursor.world.copy(), localPosition });

/** @type {(numbers: number[], handles: Handle[]) => void} */
export function forget(numbers, handles) {
	numbers.forEach((number) => scripts.delete(number));
	handles.forEach((handle) => owners.delete(handle));
	dropOrphanedListeners();
	dropOrphanedTimers();
}

/** When the next timer is due, and whether scripts use the spectrum and `input`. */
export const needs = () => [nextTimer(), listeners.length > 0, cursor.wasRead];
