// `localStorage`. Values are kept as JSON, in which vectors are marked so that they come back as vectors.

import { host } from './host.js';
import { Vec2, Vec3, Vec4, Vector } from './vector.js';

/** @param {unknown} location */
const prefix = (location) => (location === 'global' ? 'global/' : 'screen/');

/** @type {(key: string, value: unknown) => unknown} */
const mark = (_, value) => (value instanceof Vector ? { $vector: value.toArray() } : value);

/** @type {(key: string, value: any) => unknown} */
function revive(_, value) {
	const Class = Array.isArray(value?.$vector) && [Vec2, Vec3, Vec4][value.$vector.length - 2];
	return Class ? new Class(...value.$vector) : value;
}

export const localStorage = {
	LOCATION_GLOBAL: 'global',
	LOCATION_SCREEN: 'screen',

	/** @type {(key: string, location?: string) => unknown} */
	get(key, location) {
		const json = host.load(prefix(location) + key);
		return json === undefined ? undefined : JSON.parse(json, revive);
	},

	/** @type {(key: string, value: unknown, location?: string) => void} */
	set(key, value, location) {
		const json = JSON.stringify(value, mark);
		if (json === undefined) {
			host.remove(prefix(location) + key);
		} else {
			host.store(prefix(location) + key, json);
		}
	},

	/** @type {(key: string, location?: string) => boolean} */
	delete: (key, location) => host.remove(prefix(location) + key),

	/** @param {string} [location] */
	clear: (location) => host.clear(prefix(location)),
};
