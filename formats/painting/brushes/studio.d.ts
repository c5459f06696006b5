// What a studio gives to brushes. Emberglass never runs them: engine/motion holds the motions that it plays.

/** Red, green and blue, from 0 to 255. */
type Color = [number, number, number];

/** Anything that stands in for randomness. */
interface Seeded {
	seed: number;
	index: number;
}

/** A mark at rest. Lengths are canvas pixels, angles radians, and times seconds. */
interface Mark extends Seeded {
	x: number;
	y: number;
	size: number;
	angle: number;
	born: number;
	life: number;
	color: Color;
	shape: "dot" | "streak" | "ring";
	/** The marks in its stroke. */
	count: number;
	/** Its index among the stroke's stars. Each dot begins one. */
	star: number;
	strokeSeed: number;
	center: { x: number; y: number };
	/** `at` takes a share of the length. */
	path: { length: number; at(along: number): { x: number; y: number; angle: number } };
}

/** How a mark differs from rest. `scale` and `alpha` multiply. */
interface Pose {
	dx?: number;
	dy?: number;
	turn?: number;
	scale?: number;
	alpha?: number;
	color?: Color;
}

/** A pixel under a warp. */
interface Point {
	x: number;
	y: number;
	/** Of the mask, from 0 to 1. */
	coverage: number;
	/** From 0 at the mask's edge to 1 at its deepest. */
	depth: number;
	/** From 0 at the left of the painted box to 1 at its right. */
	across: number;
}

/** How far the photograph moves at a pixel, and its opacity there. */
interface Warped {
	dx?: number;
	dy?: number;
	alpha?: number;
}

/** The point that an alive layer turns about. */
interface CutOut {
	x: number;
	y: number;
}

/** Where that point goes, and how the image lies around it. */
interface Placed extends Partial<CutOut> {
	rotation?: number;
	scaleX?: number;
	alpha?: number;
}

/** The sine of so many whole turns. */
declare function wave(turns: number): number;
/** `wave`, from 0 to 1. */
declare function pulse(turns: number): number;
declare function fract(value: number): number;
declare function mix(from: number, to: number, share: number): number;
declare function smoothstep(from: number, to: number, value: number): number;
declare function blend(from: Color, to: Color, share: number): Color;
declare function polar(angle: number, distance: number): { dx: number; dy: number };
/** Rises from 0 over the first `rise` of an age from 0 to 1, and returns over the last `fall`. */
declare function fadeEnds(age: number, rise: number, fall: number): number;
/** Is 0 for `low` seconds, rises, is 1 for `high` seconds, and falls. */
declare function plateau(seconds: number, low: number, rise: number, high: number, fall: number): number;
/** The `n`th fixed number of a mark, from 0 to 1. */
declare function random(of: Seeded, n: number): number;
/** The turns of the `n`th oscillator of a mark, which has its own start and is within a quarter of `rate`. */
declare function own(of: Seeded, n: number, rate: number, t: number): number;
/** What all the marks of a star share. */
declare function star(mark: Mark): Seeded;
/** The photograph's colour at a point of the canvas. */
declare function photo(x: number, y: number): Color;
