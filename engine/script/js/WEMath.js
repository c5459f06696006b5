import { RADIANS_PER_DEGREE, ease } from './vector.js';

export const deg2rad = RADIANS_PER_DEGREE;
export const rad2deg = 180 / Math.PI;

/** @type {(min: number, max: number, value: number) => number} */
export const smoothStep = (min, max, value) => ease((value - min) / (max - min));

/** @type {(from: number, to: number, amount: number) => number} */
export const mix = (from, to, amount) => from + (to - from) * amount;
