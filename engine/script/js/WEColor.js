// Hue, saturation and value all run from 0 to 1. Hue wraps.

import { Vec3 } from './vector.js';

/** @param {Vec3} rgb */
export function rgb2hsv({ x: red, y: green, z: blue }) {
	const value = Math.max(red, green, blue);
	const chroma = value - Math.min(red, green, blue);
	if (chroma === 0) {
		return new Vec3(0, 0, value);
	}
	const [sector, lead] = value === red ? [6, green - blue] : value === green ? [2, blue - red] : [4, red - green];
	return new Vec3(((sector + lead / chroma) / 6) % 1, chroma / value, value);
}

/** @param {Vec3} hsv */
export function hsv2rgb({ x: hue, y: saturation, z: value }) {
	/** @param {number} offset */
	const channel = (offset) => {
		const sector = (offset + (hue - Math.floor(hue)) * 6) % 6;
		return value * (1 - saturation * Math.max(0, Math.min(sector, 4 - sector, 1)));
	};
	return new Vec3(channel(5), channel(3), channel(1));
}

/** @param {Vec3} rgb From 0 to 255. */
export const normalizeColor = (rgb) => new Vec3(rgb).divide(255);

/** @param {Vec3} rgb From 0 to 1. */
export const expandColor = (rgb) => new Vec3(rgb).multiply(255);
