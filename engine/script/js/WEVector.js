import { Vec2 } from './vector.js';

/** @param {number} angle In degrees, counter-clockwise from +x. */
export const angleVector2 = (angle) => new Vec2(1, 0).rotate(angle);

/** @param {Vec2} direction */
export const vectorAngle2 = (direction) => new Vec2(direction).angle();
