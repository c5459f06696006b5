// Mat3 and Mat4. `m` holds the columns in turn, vectors are columns, and angles are in degrees.

import { EPSILON, RADIANS_PER_DEGREE, Vec2, Vec3, Vec4, Vector } from './vector.js';

/** @typedef {import('./vector.js').Operand} Operand */

/**
 * Where each of a matrix's elements comes from.
 * @typedef {(row: number, column: number) => number} Rule
 */

/**
 * @param {number} size
 * @param {Rule} rule
 */
function elements(size, rule) {
	const m = [];
	for (let index = 0; index < size * size; index++) {
		m.push(rule(index % size, Math.floor(index / size)));
	}
	return m;
}

/**
 * The signed determinant of what is left without one row and one column.
 * @type {(m: number[], size: number, row: number, column: number) => number}
 */
function cofactor(m, size, row, column) {
	const rest = m.filter((_, index) => index % size !== row && Math.floor(index / size) !== column);
	return ((row + column) % 2 ? -1 : 1) * determinant(rest, size - 1);
}

/** @type {(m: number[], size: number) => number} */
function determinant(m, size) {
	if (size === 2) {
		return m[0] * m[3] - m[1] * m[2];
	}
	return m.slice(0, size).reduce((total, element, row) => total + element * cofactor(m, size, row, 0), 0);
}

/** What square matrices of any size have in common. */
class Matrix {
	#size;

	/**
	 * @param {number} size
	 * @param {number[]} m
	 */
	constructor(size, m) {
		this.#size = size;
		this.m = m;
	}

	/** @type {(rule: Rule) => this} */
	#make(rule) {
		return /** @type {any} */ (new (this.#size === 3 ? Mat3 : Mat4)(elements(this.#size, rule)));
	}

	/** @type {Rule} */
	#at(row, column) { return this.m[column * this.#size + row]; }

	copy() { return this.#make((row, column) => this.#at(row, column)); }
	transpose() { return this.#make((row, column) => this.#at(column, row)); }
	/** @param {Matrix} other */
	add(other) { return this.#make((row, column) => this.#at(row, column) + other.#at(row, column)); }
	/** @param {Matrix} other */
	subtract(other) { return this.#make((row, column) => this.#at(row, column) - other.#at(row, column)); }
	determinant() { return determinant(this.m, this.#size); }

	inverse() {
		const whole = this.determinant();
		return this.#make((row, column) => cofactor(this.m, this.#size, column, row) / whole);
	}

	/**
	 * @param {Matrix | Vector | number} other
	 * @returns {any} A vector for a vector, and otherwise a matrix.
	 */
	multiply(other) {
		if (typeof other === 'number') {
			return this.#make((row, column) => this.#at(row, column) * other);
		}
		const size = this.#size;
		const right = other instanceof Vector ? other.toArray() : other.m;
		/** @type {Rule} */
		const rule = (row, column) => {
			let total = 0;
			for (let step = 0; step < size; step++) {
				total += this.m[step * size + row] * right[column * size + step];
			}
			return total;
		};
		const Column = size === 3 ? Vec3 : Vec4;
		return other instanceof Vector ? new Column(...right.map((_, row) => rule(row, 0))) : this.#make(rule);
	}

	/** @param {unknown} other */
	equals(other) {
		return other instanceof Matrix && this.m.every((mine, index) => Math.abs(mine - other.m[index]) < EPSILON);
	}

	toString() { return this.m.join(' '); }
}

export class Mat3 extends Matrix {
	/** @param {unknown} [m] Nine elements; anything else gives the identity. */
	constructor(m) {
		super(3, Array.isArray(m) && m.length === 9 ? m : [1, 0, 0, 0, 1, 0, 0, 0, 1]);
	}

	static identity() { return new Mat3(); }
	/** @param {Vec2} offset */
	static fromTranslation(offset) { return new Mat3([1, 0, 0, 0, 1, 0, offset.x, offset.y, 1]); }
	/** @type {(right: Vec2, up: Vec2) => Mat3} */
	static fromBasis(right, up) { return new Mat3([right.x, right.y, 0, up.x, up.y, 0, 0, 0, 1]); }
	/** @param {number} angle */
	static fromRotation(angle) { return Mat3.fromBasis(new Vec2(1, 0).rotate(angle), new Vec2(0, 1).rotate(angle)); }
	/** @param {Mat4} matrix */
	static fromMat4(matrix) { return new Mat3(elements(3, (row, column) => matrix.m[column * 4 + row])); }
	/** @type {(translation: Vec2, rotation: number, scale: Operand) => Mat3} */
	static compose(translation, rotation, scale) {
		return Mat3.fromTranslation(translation).rotate(rotation).scale(scale);
	}

	/** @param {Operand} factor */
	static fromScale(factor) {
		const { x, y } = new Vec2(factor);
		return new Mat3([x, 0, 0, 0, y, 0, 0, 0, 1]);
	}

	/** @param {Vec2} [position] Replaces the translation, and then the result is this matrix. */
	translation(position) {
		if (position === undefined) {
			return new Vec2(this.m[6], this.m[7]);
		}
		[this.m[6], this.m[7]] = [position.x, position.y];
		return this;
	}

	angle() { return new Vec2(this.m[0], this.m[1]).angle(); }
	/** @type {(offset: Vec2) => Mat3} */
	translate(offset) { return this.multiply(Mat3.fromTranslation(offset)); }
	/** @type {(angle: number) => Mat3} */
	rotate(angle) { return this.multiply(Mat3.fromRotation(angle)); }
	/** @type {(factor: Operand) => Mat3} */
	scale(factor) { return this.multiply(Mat3.fromScale(factor)); }
	/** @param {Vec2} point */
	transformPoint({ x, y }) { return new Vec2(this.multiply(new Vec3(x, y, 1))); }
	/** @param {Vec2} direction */
	transformDirection({ x, y }) { return new Vec2(this.multiply(new Vec3(x, y, 0))); }

	decompose() {
		const [a, b, , c, d] = this.m;
		const scale = new Vec2(Math.hypot(a, b), Math.hypot(c, d) * (a * d < b * c ? -1 : 1));
		return { translation: this.translation(), rotation: this.angle(), scale };
	}
}

const [X, Y, Z] = [new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1)];

export class Mat4 extends Matrix {
	/** @param {unknown} [m] Sixteen elements; anything else gives the identity. */
	constructor(m) {
		super(4, Array.isArray(m) && m.length === 16 ? m : [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
	}

	static identity() { return new Mat4(); }
	/** @param {Vec2 | Vec3} offset */
	static fromTranslation(offset) { return /** @type {Mat4} */ (new Mat4().translation(offset)); }

	/** @type {(right: Vec3, up: Vec3, forward: Vec3) => Mat4} */
	static fromBasis(right, up, forward) {
		const [a, b, c] = [right, up, forward];
		return new Mat4([a.x, a.y, a.z, 0, b.x, b.y, b.z, 0, c.x, c.y, c.z, 0, 0, 0, 0, 1]);
	}

	/** @param {Operand} factor */
	static fromScale(factor) {
		const { x, y, z } = new Vec3(1, 1, 1).multiply(factor);
		return new Mat4([x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1]);
	}

	/** @type {(angle: number, axis: Vec3) => Mat4} */
	static fromRotation(angle, axis) {
		const unit = new Vec3(axis).normalize();
		const { x: cos, y: sin } = new Vec2(1, 0).rotate(angle);
		/** @param {Vec3} v */
		const turn = (v) => v.project(unit).mix(v, cos).add(unit.cross(v).multiply(sin));
		return Mat4.fromBasis(turn(X), turn(Y), turn(Z));
	}

	/**
	 * Turns about x, then y, then z, as layers do.
	 * @param {number | Vec3} x
	 * @param {number} [y]
	 * @param {number} [z]
	 */
	static fromEuler(x, y, z) {
		const radians = new Vec3(x, y, z).multiply(RADIANS_PER_DEGREE).toArray();
		const [sx, sy, sz] = radians.map(Math.sin);
		const [cx, cy, cz] = radians.map(Math.cos);
		return Mat4.fromBasis(
			new Vec3(cz * cy, sz * cy, -sy),
			new Vec3(cz * sy * sx - sz * cx, sz * sy * sx + cz * cx, cy * sx),
			new Vec3(cz * sy * cx + sz * sx, sz * sy * cx - cz * sx, cy * cx),
		);
	}

	/**
	 * A view that looks along its own -z.
	 * @type {(eye: Vec3, center: Vec3, up: Vec3) => Mat4}
	 */
	static lookAt(eye, center, up) {
		return facing(eye.subtract(center), up).transpose().translate(eye.negate());
	}

	/** @type {(translation: Vec3, rotation: Vec3, scale: Operand) => Mat4} */
	static compose(translation, rotation, scale) {
		return Mat4.fromEuler(rotation).scale(scale).translation(translation);
	}

	/**
	 * @param {Vec2 | Vec3} [position] Replaces the translation, and then the result is this matrix.
	 * @returns {any}
	 */
	translation(position) {
		if (position === undefined) {
			return this.#column(3);
		}
		[this.m[12], this.m[13], this.m[14]] = new Vec3(position).toArray();
		return this;
	}

	/** @param {number} index */
	#column(index) { return new Vec3(this.m[index * 4], this.m[index * 4 + 1], this.m[index * 4 + 2]); }
	right() { return this.#column(0); }
	up() { return this.#column(1); }
	forward() { return this.#column(2); }

	/** @type {(offset: Vec2 | Vec3) => Mat4} */
	translate(offset) { return this.multiply(Mat4.fromTranslation(offset)); }
	/** @type {(angle: number, axis: Vec3) => Mat4} */
	rotate(angle, axis) { return this.multiply(Mat4.fromRotation(angle, axis)); }
	/** @type {(factor: Operand) => Mat4} */
	scale(factor) { return this.multiply(Mat4.fromScale(factor)); }
	/** @param {Vec3} point */
	transformPoint({ x, y, z }) { return new Vec3(this.multiply(new Vec4(x, y, z, 1))); }
	/** @param {Vec3} direction */
	transformDirection({ x, y, z }) { return new Vec3(this.multiply(new Vec4(x, y, z, 0))); }
	normalMatrix() { return Mat3.fromMat4(this).inverse().transpose(); }
	extractEuler() { return this.decompose().rotation; }

	decompose() {
		const mirrored = this.right().cross(this.up()).dot(this.forward()) < 0;
		const width = this.right().length();
		const scale = new Vec3(mirrored ? -width : width, this.up().length(), this.forward().length());
		const [right, up, forward] = scale.toArray().map((factor, index) => this.#column(index).divide(factor || 1));
		const level = Math.hypot(right.x, right.y);
		// Where the x axis stands upright, the first and last turns share an axis, and the last takes both.
		const x = level < EPSILON ? 0 : Math.atan2(up.z, forward.z);
		const z = level < EPSILON ? Math.atan2(-up.x, up.y) : Math.atan2(right.y, right.x);
		const rotation = new Vec3(x, Math.atan2(-right.z, level), z).divide(RADIANS_PER_DEGREE);
		return { translation: this.#column(3), rotation, scale };
	}
}

/**
 * The rotation that points +z along `direction`, with +y as near to `up` as it can be.
 * @type {(direction: Vec3, up: Vec3) => Mat4}
 */
export function facing(direction, up) {
	const forward = direction.normalize();
	const right = up.cross(forward).normalize();
	return Mat4.fromBasis(right, forward.cross(right), forward);
}
