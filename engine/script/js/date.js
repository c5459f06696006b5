// A `Date` that reads the request's clock. That clock is already local, so local time is UTC here, on any machine.

import { clock } from './host.js';

const NativeDate = Date;
const { prototype, UTC, parse: parseNatively } = NativeDate;

const now = () => Math.floor(clock.local * 1000);

/** @param {unknown} source */
function parse(source) {
	const text = String(source).replace(/\(.*\)/, '').trim();
	if (/(?:\dZ|\b(?:Z|UTC?|GMT|[ECMP][SD]T))\b|:\d\d(?:\.\d+)?\s*(?:[AP]M\s*)?[+-]\d/i.test(text)) {
		return parseNatively(text);
	}
	const [, date, time] = /^((?:[+-]\d\d)?\d{4}(?:-\d\d){0,2})(?:[T ]([\d:.]+))?$/i.exec(text) ?? [];
	const standard = date ? parseNatively(`${date}T${time ?? '00:00'}Z`) : NaN;
	return Number.isNaN(standard) ? parseNatively(`${text} UTC`) : standard;
}

/** @param {any[]} parts */
function timeOf(parts) {
	if (parts.length === 1) {
		return typeof parts[0] === 'string' ? parse(parts[0]) : parts[0];
	}
	return parts.length === 0 ? now() : Reflect.apply(UTC, undefined, parts);
}

/** @param {any[]} parts */
function SceneDate(...parts) {
	return new.target ? Reflect.construct(NativeDate, [timeOf(parts)], new.target) : new NativeDate(now()).toString();
}

/**
 * A method that spells a date, given the words of `Thu, 01 Jan 1970 00:00:00 GMT`.
 * @param {(words: string[], date: Date, options?: { hour12?: boolean }) => string} spell
 * @returns {(this: Date, locale?: unknown, options?: object) => string}
 */
const speller = (spell) =>
	function (_locale, options) {
		return Number.isNaN(this.getTime()) ? 'Invalid Date' : spell(this.toUTCString().split(/,? /), this, options);
	};

const toDateString = speller(([weekday, day, month, year]) => `${weekday} ${month} ${day} ${year}`);
const toTimeString = speller((words) => `${words[4]} GMT+0000`);
const toLocaleDateString = speller((_, date) => `${date.getMonth() + 1}/${date.getDate()}/${date.getFullYear()}`);
const toLocaleTimeString = speller((words, date, options) => {
	const hours = date.getHours();
	return options?.hour12 === false ? words[4] : `${hours % 12 || 12}${words[4].slice(2)} ${hours < 12 ? 'AM' : 'PM'}`;
});

export function installDate() {
	for (const unit of ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds']) {
		for (const verb of unit === 'Day' ? ['get'] : ['get', 'set']) {
			Reflect.set(prototype, verb + unit, Reflect.get(prototype, `${verb}UTC${unit}`));
		}
	}
	Object.assign(prototype, {
		constructor: SceneDate,
		getTimezoneOffset: () => 0,
		/** @this {Date} */
		getYear() { return this.getFullYear() - 1900; },
		/** @type {(this: Date, year: number) => number} */
		setYear(year) { return this.setFullYear(year >= 0 && year < 100 ? year + 1900 : year); },
		toDateString,
		toTimeString,
		toLocaleDateString,
		toLocaleTimeString,
		toString: speller((_, date) => `${date.toDateString()} ${date.toTimeString()}`),
		toLocaleString: speller((_, date, options) => {
			return `${date.toLocaleDateString()}, ${date.toLocaleTimeString([], options)}`;
		}),
	});
	Object.defineProperty(SceneDate, 'name', { value: 'Date' });
	Reflect.set(globalThis, 'Date', Object.assign(SceneDate, { prototype, now, parse, UTC }));
}
