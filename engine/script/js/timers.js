// `engine.setTimeout` and `engine.setInterval`, on the scene's clock.

import { clock } from './host.js';
import { enter, requireModuleScope, running, scripts } from './scripts.js';

/** @typedef {{ script: number, callback: () => void, due: number, period: number | undefined }} Timer */

/** Frame times that should add up to a delay can fall short of it by rounding. */
const SLACK = 1e-6;

/** @type {Set<Timer>} */
const timers = new Set();

/**
 * Those that were due when this frame's turn came. Any that they start wait for the next.
 * @type {Timer[]}
 */
let queue = [];

/**
 * @param {string} name
 * @param {boolean} repeats
 * @returns {(callback: () => void, milliseconds?: number) => () => void} Starts a timer, and gives what cancels it.
 */
const starter = (name, repeats) => (callback, milliseconds) => {
	requireModuleScope(false, name);
	if (typeof callback !== 'function') {
		throw new TypeError(`${name} needs a function`);
	}
	const delay = Math.max(Number(milliseconds) || 0, 0) / 1000;
	const timer = { script: running.number, callback, due: clock.runtime + delay, period: repeats ? delay : undefined };
	timers.add(timer);
	return () => void timers.delete(timer);
};

export const setTimeout = starter('setTimeout', false);
export const setInterval = starter('setInterval', true);

/** Queues the timers that are due, and gives the number of each one's script. */
export function collectTimers() {
	if (timers.size === 0) {
		return [];
	}
	queue = [...timers].filter(({ due }) => due <= clock.runtime + SLACK).sort((a, b) => a.due - b.due);
	return queue.map(({ script }) => script);
}

/** @param {number} position In the queue. */
export function fireTimer(position) {
	const timer = queue[position];
	if (!timers.has(timer)) {
		return;
	}
	const { script, callback, period } = timer;
	let again = false;
	try {
		enter(script);
		callback();
		again = period !== undefined;
		timer.due = clock.runtime + (period ?? 0);
	} finally {
		if (!again) {
			timers.delete(timer);
		}
	}
}

export function nextTimer() {
	let next = Infinity;
	for (const { due } of timers) {
		next = Math.min(next, due);
	}
	return next;
}

export function dropOrphanedTimers() {
	timers.forEach((timer) => scripts.has(timer.script) || timers.delete(timer));
}
