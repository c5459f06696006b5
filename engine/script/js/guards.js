// QuickJS counts a call of a built-in function as one step, however long it takes, and cannot interrupt it. So those
// whose work grows with their input announce it first, which also checks the clock.

import { host } from './host.js';

const { apply } = Reflect;
const { spend } = host;

/** @typedef {(receiver: any, first: any) => number} Cost */

/**
 * Work that the memory limit bounds.
 * @type {Cost}
 */
const bounded = () => 0;

/**
 * An array can be far longer than the memory that it takes.
 * @type {Cost}
 */
const lengths = (receiver, first) => +receiver?.length + (typeof first === 'object' ? +first?.length || 0 : 0);

/**
 * A search compares up to the whole pattern at each position.
 * @type {Cost}
 */
const search = (text, pattern) => (typeof pattern === 'string' ? (text.length - pattern.length) * pattern.length / 4 : 0);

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
			spend(cost(this, values[0]));
			return apply(builtIn, this, values);
		};
		Reflect.set(owner, name, guarded);
	}
}

export function installGuards() {
	const reordering = 'copyWithin fill join reverse slice sort toReversed toSorted with';
	guard(Array.prototype, `${reordering} concat flat flatMap shift splice toLocaleString toSpliced unshift`, lengths);
	guard(Object.getPrototypeOf(Float32Array.prototype), `${reordering} includes indexOf lastIndexOf set`, bounded);
	guard(String.prototype, 'includes indexOf lastIndexOf replace replaceAll split', search);
	guard(String.prototype, 'localeCompare normalize padEnd padStart repeat toLowerCase toUpperCase', bounded);
	guard(Object, 'assign entries keys values', bounded);
	guard(JSON, 'parse stringify', bounded);
	// QuickJS drops whatever this hook throws, even an interruption.
	Reflect.deleteProperty(Error, 'prepareStackTrace');
}
