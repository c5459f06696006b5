// QuickJS counts a call of a built-in function as one step, however long it takes, and cannot interrupt it. So those
// whose work grows with their input announce it first, which also checks the clock.

import { host } from './host.js';

const { apply } = Reflect;
const { spend } = host;

/** Calls of fewer steps than this are announced only once in `SMALL_CALLS`. */
const SMALL = 1024;
const SMALL_CALLS = 16;
let unannounced = 0;

/** @typedef {(receiver: any, first: any) => number} Cost */

/**
 * Work that is hard to foresee, but that the memory limit bounds.
 * @type {Cost}
 */
const bounded = () => SMALL;

/**
 * An array can be far longer than the memory that it takes.
 * @type {Cost}
 */
const lengths = (receiver, first) => +receiver?.length + (typeof first === 'object' ? +first?.length || 0 : 0);

/**
 * A search compares up to the whole pattern at each position, several characters to a step.
 * @type {Cost}
 */
const search = (text, pattern) => {
	const width = typeof pattern === 'string' ? pattern.length : 1;
	return ((text?.length - width) * width) / 4;
};

/**
 * @param {object} owner
 * @param {string} names Separated by spaces.
 * @param {Cost} cost
 */
function guard(owner, names, cost) {
	for (const name of names.split(' ')) {
		const builtIn = Reflect.get(owner, name);
		/** @type {(this: unknown, ...values: unknown[]) => unknown} */
		const guarded = function (...values) {
			const steps = cost(this, values[0]);
			if (steps >= SMALL || ++unannounced >= SMALL_CALLS) {
				unannounced = 0;
				spend(steps);
			}
			return apply(builtIn, this, values);
		};
		Reflect.set(owner, name, guarded);
	}
}

/** Buffers are cleared as they are made. */
function guardBuffers() {
	/** @type {ProxyHandler<Function>} */
	const handler = {
		construct(Class, values, target) {
			spend(SMALL);
			return Reflect.construct(Class, values, target);
		},
	};
	for (const name of Object.getOwnPropertyNames(globalThis).filter((name) => /^\w+\d\w*Array$|Buffer$/.test(name))) {
		const Class = Reflect.get(globalThis, name);
		Class.prototype.constructor = new Proxy(Class, handler);
		Reflect.set(globalThis, name, Class.prototype.constructor);
	}
}

export function installGuards() {
	// Adding an array to a string calls `join` unseen, often enough for its guard to show.
	const { join } = Array.prototype;
	Array.prototype.toString = function () {
		return this.length < SMALL ? join.call(this) : this.join();
	};
	const common = 'copyWithin fill includes indexOf join lastIndexOf reverse slice sort toReversed toSorted with';
	guard(Array.prototype, `${common} concat flat flatMap shift splice toLocaleString toSpliced unshift`, lengths);
	guard(Object.getPrototypeOf(Float32Array.prototype), `${common} set`, lengths);
	guard(String.prototype, 'includes indexOf lastIndexOf replace replaceAll split', search);
	guard(String.prototype, 'localeCompare normalize padEnd padStart repeat toLowerCase toUpperCase', bounded);
	guard(Array, 'from', lengths);
	guard(Object, 'assign entries keys values', bounded);
	guard(JSON, 'parse stringify', bounded);
	guardBuffers();
	// QuickJS drops whatever this hook throws, even an interruption.
	Reflect.deleteProperty(Error, 'prepareStackTrace');
}
