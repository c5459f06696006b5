// Layers and their effects.

import { host } from './host.js';
import { Mat4, facing } from './matrix.js';
import { HANDLE, Owner, ownerOf } from './owner.js';
import { spriteSheet } from './playback.js';
import { Vec3 } from './vector.js';

/**
 * A layer, its name, or its index in drawing order.
 * @typedef {Owner | string | number | null | undefined} Reference
 */

/** @param {Reference} reference */
export function findLayer(reference) {
	if (typeof reference === 'number') {
		return (reference >= 0 && reference < 2 ** 32 && host.at(reference)) || 0;
	}
	if (typeof reference === 'string') {
		return host.named(reference) ?? (/^\d+$/.test(reference) ? host.identified(Number(reference)) : 0) ?? 0;
	}
	return reference?.[HANDLE] ?? 0;
}

/**
 * @param {Owner} owner
 * @param {Kind} kind
 * @param {string | number} which A name or an index.
 */
function findPart(owner, kind, which) {
	const parts = host.parts(owner[HANDLE], kind);
	const found = typeof which === 'string' ? parts.find((part) => host.get(part, 'name') === which) : parts[which];
	return ownerOf(found) ?? null;
}

/** @type {Subject[]} */
const PLAYERS = ['particles', 'sound'];

/** @type {(layer: Owner, command: Command) => void} */
const control = (layer, command) => PLAYERS.forEach((subject) => host.control(layer[HANDLE], subject, command, 0));

/** @type {(layer: Owner, key: string) => Vec3} */
const vector = (layer, key) => new Vec3(/** @type {Vec3} */ (host.get(layer[HANDLE], key)));

/** @type {(layer: Owner, rotation: Mat4) => void} */
const orient = (layer, rotation) => host.set(layer[HANDLE], 'angles', rotation.extractEuler());

export class Effect extends Owner {
	getMaterial(index = 0) { return findPart(this, 'material', index); }
	getMaterialCount() { return host.parts(this[HANDLE], 'material').length; }

	/** @type {(key: string, value: unknown) => void} */
	setMaterialProperty(key, value) {
		const all = host.parts(this[HANDLE], 'material');
		const matching = all.filter((material) => host.get(material, key) !== undefined);
		(matching.length > 0 ? matching : all).forEach((material) => host.set(material, key, value));
	}
}

/** Every layer has the methods of every kind. Those of another kind do nothing. */
export class Layer extends Owner {
	/** @param {string | number} which */
	getEffect(which) { return findPart(this, 'effect', which); }
	getEffectCount() { return host.parts(this[HANDLE], 'effect').length; }
	/** @param {string | number} which */
	getAnimationLayer(which) { return findPart(this, 'clip', which); }
	getAnimationLayerCount() { return host.parts(this[HANDLE], 'clip').length; }
	getTextureAnimation() { return spriteSheet(this[HANDLE]); }
	get instance() { return findPart(this, 'particles', 0) ?? undefined; }

	play() { control(this, 'play'); }
	pause() { control(this, 'pause'); }
	stop() { control(this, 'stop'); }
	isPlaying() { return PLAYERS.some((subject) => host.status(this[HANDLE], subject)?.playing); }
	emitParticles(count = 1) { host.control(this[HANDLE], 'particles', 'emit', Number(count)); }

	getParent() { return ownerOf(host.parent(this[HANDLE])); }
	getChildren() { return (host.children(this[HANDLE]) ?? []).map(ownerOf); }
	getTransformMatrix() { return new Mat4(host.transform(this[HANDLE])); }

	/**
	 * @param {Reference} parent
	 * @param {unknown[]} rest Ends in true to keep the layer where it is.
	 */
	setParent(parent, ...rest) { host.adopt(this[HANDLE], findLayer(parent), rest.at(-1) === true); }

	/** @param {Vec3} angles */
	rotateObjectSpace(angles) { orient(this, Mat4.fromEuler(vector(this, 'angles')).multiply(Mat4.fromEuler(angles))); }

	/** @param {Vec3} center */
	lookAt(center, up = new Vec3(0, 1, 0)) {
		orient(this, facing(new Vec3(center).subtract(vector(this, 'origin')), up));
	}

	/** @param {Vec3} center */
	lookAtYaw(center, up = new Vec3(0, 1, 0)) {
		const direction = new Vec3(center).subtract(vector(this, 'origin'));
		orient(this, facing(direction.subtract(direction.project(up)), up));
	}

	// To scripts, no layer has a skeleton or a video.
	getBoneCount() { return 0; }
	getBoneIndex() { return -1; }
	getBlendShapeIndex() { return -1; }
	getAttachmentIndex() { return -1; }
	getVideoTexture() { return null; }
}
