// The objects through which scripts reach fields. They hold no values, only a handle.

import { host } from './host.js';
import { timeline } from './playback.js';
import { running } from './scripts.js';

const { get, set } = host;

/** The key of an owner's handle. */
export const HANDLE = Symbol('handle');

/**
 * One object for each handle, so that scripts can compare them and leave their own members on them.
 * @type {Map<Handle, Owner>}
 */
export const owners = new Map();

/**
 * The class of each kind of owner that has more than fields.
 * @type {Partial<Record<Kind, typeof Owner>>}
 */
export const classes = {};

/**
 * Subclasses with an accessor for each field, by kind and keys. Most layers share a few.
 * @type {Map<string, typeof Owner>}
 */
const shapes = new Map();

export class Owner {
	/** @param {Handle} handle */
	constructor(handle) {
		/** @type {Handle} */
		this[HANDLE] = handle;
	}

	/** @param {string} [name] Without it, the timeline of the field that the script is on, or else the first. */
	getAnimation(name) {
		const handle = this[HANDLE];
		if (name) {
			return timeline(host.timeline(handle, String(name), String(name)));
		}
		const isOwn = handle === running.owner || handle === running.layer;
		const own = isOwn ? host.timeline(running.owner, undefined, running.key) : undefined;
		return timeline(own ?? host.timeline(handle, undefined, undefined));
	}
}

/**
 * A shader can have constants that no file mentions, so a material takes any key.
 * @type {ProxyHandler<Owner>}
 */
const anyKey = {
	get: (owner, key) => (typeof key === 'symbol' || key in owner ? Reflect.get(owner, key) : get(owner[HANDLE], key)),
	has: (owner, key) => key in owner || (typeof key === 'string' && get(owner[HANDLE], key) !== undefined),
	set(owner, key, value) {
		if (typeof key === 'string') {
			set(owner[HANDLE], key, value);
		}
		// What is no constant's value is the script's own business.
		return (typeof key === 'string' && get(owner[HANDLE], key) !== undefined) || Reflect.set(owner, key, value);
	},
};

/**
 * Shapes share their accessors.
 * @type {Map<string, PropertyDescriptor>}
 */
const accessors = new Map();

/** @param {string} key */
function accessor(key) {
	const descriptor = accessors.get(key) ?? {
		enumerable: true,
		/** @this {Owner} */
		get() { return get(this[HANDLE], key); },
		/** @type {(this: Owner, value: unknown) => void} */
		set(value) { set(this[HANDLE], key, value); },
	};
	accessors.set(key, descriptor);
	return descriptor;
}

/**
 * @param {Kind} kind
 * @param {string} keys One a line.
 */
function shape(kind, keys) {
	let Shape = shapes.get(kind + keys);
	if (Shape === undefined) {
		Shape = class extends (classes[kind] ?? Owner) {};
		for (const key of keys.split('\n')) {
			if (!(key in Shape.prototype)) {
				Object.defineProperty(Shape.prototype, key, accessor(key));
			}
		}
		shapes.set(kind + keys, Shape);
	}
	return Shape;
}

/**
 * The object for a handle, unless that stands for nothing.
 * @param {Handle} [handle]
 * @returns {any}
 */
export function ownerOf(handle = 0) {
	let owner = owners.get(handle);
	const kind = owner ? undefined : host.kind(handle);
	if (kind) {
		owner =
			kind === 'material'
				? new Proxy(new Owner(handle), anyKey)
				: new (shape(kind, host.keys(handle) ?? ''))(handle);
		owners.set(handle, owner);
	}
	return owner;
}
