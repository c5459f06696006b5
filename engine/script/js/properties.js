// A script's own properties: declared by its code, and set by its `scriptproperties`.

import { Vec3, Vector } from './vector.js';

/** @typedef {{ name: string, value?: unknown, options?: { value: unknown }[] }} Declaration */

export function createScriptProperties() {
	/** @type {Record<string, unknown>} */
	const values = {};
	/** @param {Declaration} declaration */
	const add = ({ name, value, options }) => {
		values[name] = value ?? options?.[0]?.value;
		return builder;
	};
	const builder = {
		addSlider: add,
		addCheckbox: add,
		addText: add,
		addCombo: add,
		/** @param {{ name: string, value: Vec3 | string }} declaration */
		addColor: ({ name, value }) => add({ name, value: new Vec3(value) }),
		finish: () => values,
	};
	return builder;
}

/**
 * Sets those of `settings` that were declared.
 * @param {Record<string, unknown> | undefined} values
 * @param {string} settings A JSON object.
 */
export function applySettings(values, settings) {
	if (typeof values !== 'object' || values === null) {
		return;
	}
	for (const [name, value] of Object.entries(JSON.parse(settings))) {
		if (Object.hasOwn(values, name) && value !== null) {
			Reflect.set(values, name, values[name] instanceof Vector ? new Vec3(value) : value);
		}
	}
}
