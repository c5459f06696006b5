// The part of SceneScript that these scripts use.

declare class Vec3 {
	constructor(x: number, y: number, z: number);
	x: number;
	y: number;
	z: number;
	add(other: Vec3): Vec3;
	copy(): Vec3;
	mix(other: Vec3, amount: number): Vec3;
}

declare const engine: {
	readonly AUDIO_RESOLUTION_16: 16;
	readonly AUDIO_RESOLUTION_64: 64;
	readonly canvasSize: { x: number; y: number };
	readonly frametime: number;
	readonly runtime: number;
	registerAudioBuffers(bands: 16 | 32 | 64): Record<'left' | 'right' | 'average', Float32Array>;
};

interface ScriptProperties {
	addSlider(slider: { name: string; label: string; value: number; min: number; max: number; integer: boolean }): this;
	finish(): Record<string, number>;
}

declare function createScriptProperties(): ScriptProperties;

declare module 'WEColor' {
	export function hsv2rgb(hsv: Vec3): Vec3;
	export function rgb2hsv(rgb: Vec3): Vec3;
}

declare module 'WEMath' {
	export function mix(from: number, to: number, amount: number): number;
}
