// The scripts of the scene, and which of them is running.

/**
 * @typedef {object} Script
 * @property {number} number
 * @property {Handle} owner What has the field that it is on.
 * @property {Handle} layer
 * @property {string} key
 * @property {Record<string, any> | undefined} exports Absent until its module has been evaluated.
 */

/** @type {Map<number, Script>} */
export const scripts = new Map();

/** @type {Script} */
export let running = { number: -1, owner: 0, layer: 0, key: '', exports: undefined };

/** @param {number} number */
export function enter(number) {
	running = scripts.get(number) ?? running;
	return running;
}

/**
 * Throws unless the running script is, or is not, still evaluating its module.
 * @param {boolean} wanted
 * @param {string} name
 */
export function requireModuleScope(wanted, name) {
	if ((running.exports === undefined) !== wanted) {
		throw new Error(`${name} ${wanted ? 'can only' : 'cannot'} be called at module scope`);
	}
}
