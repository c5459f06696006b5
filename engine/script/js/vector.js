// Vec2, Vec3 and Vec4. Every operation gives a new vector, and angles are in degrees.

/** @typedef {{ x: number, y: number, z?: number, w?: number }} Components */
/** @typedef {number | Components} Operand A number stands for every component. */
/** @typedef {(a: number, b: number) => number} Binary */

export const RADIANS_PER_DEGREE = Math.PI / 180;
export const EPSILON = 1e-5;

/** @type {Binary} */
const sum = (a, b) => a + b;
/** @type {Binary} */
const difference = (a, b) => a - b;
/** @type {Binary} */
const product = (a, b) => a * b;
/** @type {Binary} */
const quotient = (a, b) => a / b;

/** @param {number} fraction Eased, within 0 to 1. */
export function ease(fraction) {
	const t = Math.min(Math.max(fraction, 0), 1);
	return t * t * (3 - 2 * t);
}

/**
 * The components of a constructor's only argument.
 * @param {Operand | string | undefined} source
 * @returns {Partial<Components>}
 */
function unpack(source) {
	if (typeof source === 'string') {
		const [x, y, z, w] = source.trim().split(/[\s,]+/).map((word) => parseFloat(word) || 0);
		return { x, y, z, w };
	}
	const all = typeof source === 'object' ? 0 : Number(source ?? 0);
	return typeof source === 'object' && source !== null ? source : { x: all, y: all, z: all, w: all };
}

/** What the three have in common, written in terms of `combine`, which each overrides. */
export class Vector {
	/**
	 * @param {number} x
	 * @param {number} y
	 */
	constructor(x, y) {
		this.x = x;
		this.y = y;
	}

	/**
	 * Applies `operation` to each pair of components. Those that `other` lacks stay as they are.
	 * @param {Operand} other
	 * @param {Binary} operation
	 * @returns {any}
	 */
	combine(other, operation) {
		return typeof other === 'object'
			? new Vec2(operation(this.x, other.x), operation(this.y, other.y))
			: new Vec2(operation(this.x, other), operation(this.y, other));
	}

	toArray() { return [this.x, this.y]; }
	/** @param {Components} other */
	dot(other) { return this.x * other.x + this.y * other.y; }

	/** @type {(other: Operand) => this} */
	add(other) { return this.combine(other, sum); }
	/** @type {(other: Operand) => this} */
	subtract(other) { return this.combine(other, difference); }
	/** @type {(other: Operand) => this} */
	multiply(other) { return this.combine(other, product); }
	/** @type {(other: Operand) => this} */
	divide(other) { return this.combine(other, quotient); }
	/** @type {(other: Operand) => this} */
	min(other) { return this.combine(other, Math.min); }
	/** @type {(other: Operand) => this} */
	max(other) { return this.combine(other, Math.max); }
	/** @type {(other: Operand) => this} */
	mod(other) { return this.combine(other, (a, b) => a - b * Math.floor(a / b)); }
	/** @type {(edge: Operand) => this} */
	step(edge) { return this.combine(edge, (a, b) => (a < b ? 0 : 1)); }

	copy() { return this.multiply(1); }
	negate() { return this.multiply(-1); }
	abs() { return this.combine(0, Math.abs); }
	sign() { return this.combine(0, Math.sign); }
	round() { return this.combine(0, Math.round); }
	floor() { return this.combine(0, Math.floor); }
	ceil() { return this.combine(0, Math.ceil); }
	fract() { return this.mod(1); }

	lengthSqr() { return this.dot(this); }
	length() { return Math.sqrt(this.dot(this)); }
	normalize() { return this.divide(this.length() || 1); }
	/** @param {Components} other */
	distanceSqr(other) { return this.subtract(other).lengthSqr(); }
	/** @param {Components} other */
	distance(other) { return this.subtract(other).length(); }
	/** @param {Vector} normal */
	reflect(normal) { return this.subtract(normal.multiply(2 * this.dot(normal))); }
	/** @type {<Onto extends Vector>(onto: Onto) => Onto} */
	project(onto) { return onto.multiply(this.dot(onto) / (onto.lengthSqr() || 1)); }

	/** @type {(low: Operand, high: Operand) => this} */
	clamp(low, high) { return this.max(low).min(high); }
	/** @type {(other: Operand, amount: Operand) => this} */
	mix(other, amount) {
		return typeof amount === 'object'
			? this.subtract(this.subtract(other).multiply(amount))
			: this.combine(other, (a, b) => a + (b - a) * amount);
	}
	/** @type {(low: Operand, high: Operand) => this} */
	smoothStep(low, high) {
		return this.subtract(low).divide(this.combine(high, (_, edge) => edge).subtract(low)).combine(0, ease);
	}

	isFinite() { return this.toArray().every(Number.isFinite); }
	/** @param {unknown} other */
	equals(other) {
		return other instanceof Vector && this.subtract(other).toArray().every((gap) => Math.abs(gap) < EPSILON);
	}
	toString() { return this.toArray().join(' '); }
}

export class Vec2 extends Vector {
	/**
	 * @param {Operand | string} [x]
	 * @param {number} [y]
	 */
	constructor(x, y) {
		if (y === undefined || typeof x === 'object') {
			({ x, y } = unpack(x));
		}
		super(+(x ?? 0), +(y ?? 0));
	}

	perpendicular() { return new Vec2(this.y, -this.x); }
	angle() { return Math.atan2(this.y, this.x) / RADIANS_PER_DEGREE; }
	/** @param {Components} other Counter-clockwise is positive. */
	angleBetween(other) { return new Vec2(this.dot(other), this.x * other.y - this.y * other.x).angle(); }

	/** @param {number} angle */
	rotate(angle) {
		const sin = Math.sin(angle * RADIANS_PER_DEGREE);
		const cos = Math.cos(angle * RADIANS_PER_DEGREE);
		return new Vec2(this.x * cos - this.y * sin, this.x * sin + this.y * cos);
	}
}

export class Vec3 extends Vector {
	/**
	 * @param {Operand | string} [x]
	 * @param {number} [y]
	 * @param {number} [z]
	 */
	constructor(x, y, z) {
		if (y === undefined || typeof x === 'object') {
			({ x, y, z } = unpack(x));
		}
		super(+(x ?? 0), +(y ?? 0));
		this.z = +(z ?? 0);
	}

	/**
	 * @param {number} radius
	 * @param {number} theta The angle from +y.
	 * @param {number} phi The angle about y, from +x towards +z.
	 */
	static fromSpherical(radius, theta, phi) {
		const { x: height, y: reach } = new Vec2(radius, 0).rotate(theta);
		const { x, y: z } = new Vec2(reach, 0).rotate(phi);
		return new Vec3(x, height, z);
	}

	/** @type {Vector['combine']} */
	combine(other, operation) {
		const { x, y, z } = this;
		return typeof other === 'object'
			? new Vec3(operation(x, other.x), operation(y, other.y), other.z === undefined ? z : operation(z, other.z))
			: new Vec3(operation(x, other), operation(y, other), operation(z, other));
	}

	toArray() { return [this.x, this.y, this.z]; }
	/** @param {Components} other */
	dot(other) { return this.x * other.x + this.y * other.y + this.z * (other.z ?? 0); }
	/** @param {Vec3} other */
	angleBetween(other) { return new Vec2(this.dot(other), this.cross(other).length()).angle(); }

	/** @param {Vec3} other */
	cross({ x, y, z }) {
		return new Vec3(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
	}

	/**
	 * @param {Vec3} normal
	 * @param {number} eta The ratio of the indices of refraction.
	 */
	refract(normal, eta) {
		const cosine = this.dot(normal);
		const k = 1 - eta * eta * (1 - cosine * cosine);
		return k < 0 ? new Vec3() : this.multiply(eta).subtract(normal.multiply(eta * cosine + Math.sqrt(k)));
	}

	toSpherical() {
		const ground = new Vec2(this.x, this.z);
		return new Vec3(this.length(), new Vec2(this.y, ground.length()).angle(), ground.angle());
	}
}

export class Vec4 extends Vector {
	/**
	 * @param {Operand | string} [x]
	 * @param {number} [y]
	 * @param {number} [z]
	 * @param {number} [w] Like `z` when only it is left out.
	 */
	constructor(x, y, z, w = z) {
		if (y === undefined || typeof x === 'object') {
			({ x, y, z, w } = unpack(x));
		}
		super(+(x ?? 0), +(y ?? 0));
		this.z = +(z ?? 0);
		this.w = +(w ?? 0);
	}

	/** @type {Vector['combine']} */
	combine(other, operation) {
		const { x, y, z, w } = typeof other === 'object' ? other : unpack(other);
		/** @type {(mine: number, theirs: number | undefined) => number} */
		const pair = (mine, theirs) => (theirs === undefined ? mine : operation(mine, theirs));
		return new Vec4(pair(this.x, x), pair(this.y, y), pair(this.z, z), pair(this.w, w));
	}

	toArray() { return [this.x, this.y, this.z, this.w]; }
	/** @param {Components} other */
	dot(other) { return this.x * other.x + this.y * other.y + this.z * (other.z ?? 0) + this.w * (other.w ?? 0); }
}
