// `thisScene`, and the assets that layers are created from.

import { host } from './host.js';
import { findLayer } from './layer.js';
import { Owner, ownerOf } from './owner.js';
import { requireModuleScope, running } from './scripts.js';
import { RADIANS_PER_DEGREE, Vector } from './vector.js';

/** @typedef {import('./layer.js').Reference} Reference */
/** @typedef {import('./vector.js').Vec3} Vec3 */

export const [GENERAL, CAMERA] = host.settings();
const CAMERA_KEYS = ['eye', 'center', 'up'];

/** @param {string} path */
const locate = (path, script = running) => host.locate(path, script.exports?.__workshopId?.toString());

class Asset {
	/** @param {string} path */
	constructor(path, script = running) {
		// The script's Workshop id is known only once its module has been evaluated.
		this.toString = this.toJSON = () => locate(path, script);
	}
}

/** @param {string} path */
export function registerAsset(path) {
	requireModuleScope(true, 'registerAsset');
	return new Asset(String(path));
}

/** @param {string} path */
function configOf(path) {
	if (/\.(mp3|wav|ogg|flac)$/i.test(path)) {
		return { sound: [path] };
	}
	if (/\.mdl$/i.test(path)) {
		return { model: path };
	}
	return /^particles[\\/]/i.test(path) ? { particle: path } : { image: path };
}

/**
 * Spells a member of a layer's configuration as `scene.json` does.
 * @type {(key: string, value: unknown) => unknown}
 */
function spell(key, value) {
	if (value instanceof Vector) {
		return String(key === 'angles' ? value.multiply(RADIANS_PER_DEGREE) : value);
	}
	if (value instanceof Owner) {
		return Reflect.get(value, 'id');
	}
	return typeof value === 'string' && ['image', 'particle', 'model', 'font'].includes(key) ? locate(value) : value;
}

export class Scene extends Owner {
	/** @param {Reference} layer */
	getLayer(layer) { return ownerOf(findLayer(layer)) ?? null; }
	/** @param {string | number} id */
	getLayerByID(id) { return ownerOf(host.identified(Number(id) || -1)) ?? null; }
	getLayerCount() { return host.count(); }
	enumerateLayers() { return host.layers().map(ownerOf); }
	/** @param {Reference} layer */
	getLayerIndex(layer) { return host.index(findLayer(layer)) ?? -1; }
	/** @param {Reference} layer */
	getInitialLayerConfig(layer) { return JSON.parse(host.config(findLayer(layer)) ?? 'null'); }
	/** @param {Reference} layer */
	destroyLayer(layer) { return host.destroy(findLayer(layer)); }
	/** @type {(layer: Reference, index: number) => boolean} */
	sortLayer(layer, index) { return host.sort(findLayer(layer), Number(index)); }

	/** @param {string | Asset | object} source */
	createLayer(source) {
		const isPath = typeof source === 'string' || source instanceof Asset;
		const config = isPath ? configOf(locate(String(source))) : source;
		return ownerOf(host.create(JSON.stringify({ ...config }, spell)));
	}

	getCameraTransforms() {
		const [eye, center, up] = CAMERA_KEYS.map((key) => /** @type {Vec3} */ (host.get(CAMERA, key)));
		return { eye, center, up, zoom: host.get(GENERAL, 'zoom') };
	}

	/** @param {Record<string, Vec3 | number>} transforms */
	setCameraTransforms(transforms) {
		CAMERA_KEYS.forEach((key) => host.set(CAMERA, key, transforms[key]));
		host.set(GENERAL, 'zoom', transforms.zoom);
	}
}
