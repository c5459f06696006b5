// The globals of SceneScript.

import { registerAudioBuffers } from './audio.js';
import { clock, host } from './host.js';
import { Effect, Layer } from './layer.js';
import { Mat3, Mat4 } from './matrix.js';
import { classes, ownerOf } from './owner.js';
import { createScriptProperties } from './properties.js';
import { GENERAL, Scene, registerAsset } from './scene.js';
import { running } from './scripts.js';
import { localStorage } from './storage.js';
import { setInterval, setTimeout } from './timers.js';
import { Vec2, Vec3, Vec4 } from './vector.js';

const SECONDS_PER_DAY = 86400;

export const surroundings = { screen: new Vec2(), canvas: new Vec2(), userProperties: {} };
export const cursor = { screen: new Vec2(), world: new Vec3(), leftDown: false, wasRead: false };

const engine = {
	AUDIO_RESOLUTION_16: 16,
	AUDIO_RESOLUTION_32: 32,
	AUDIO_RESOLUTION_64: 64,
	get frametime() { return clock.frametime; },
	get runtime() { return clock.runtime; },
	get timeOfDay() { return clock.local / SECONDS_PER_DAY - Math.floor(clock.local / SECONDS_PER_DAY); },
	get screenResolution() { return new Vec2(surroundings.screen.x, surroundings.screen.y); },
	get canvasSize() { return new Vec2(surroundings.canvas.x, surroundings.canvas.y); },
	get userProperties() { return surroundings.userProperties; },
	isPortrait: () => surroundings.screen.y > surroundings.screen.x,
	isLandscape: () => surroundings.screen.y <= surroundings.screen.x,
	isDesktopDevice: () => true,
	isMobileDevice: () => false,
	isWallpaper: () => true,
	isScreensaver: () => false,
	isRunningInEditor: () => false,
	// Content never runs a command.
	openUserShortcut: () => false,
	registerAsset,
	registerAudioBuffers,
	setInterval,
	setTimeout,
};

function readCursor() {
	cursor.wasRead = true;
	return cursor;
}

const input = {
	get cursorScreenPosition() { return readCursor().screen.copy(); },
	get cursorWorldPosition() { return readCursor().world.copy(); },
	get cursorLeftDown() { return readCursor().leftDown; },
};

/** @param {unknown[]} values */
const log = (...values) => host.log(values.map(String).join(' '));

export function installGlobals() {
	Object.assign(classes, { scene: Scene, layer: Layer, effect: Effect });
	Object.assign(globalThis, {
		Vec2,
		Vec3,
		Vec4,
		Mat3,
		Mat4,
		MediaPlaybackEvent: { PLAYBACK_STOPPED: 0, PLAYBACK_PLAYING: 1, PLAYBACK_PAUSED: 2 },
		console: { log, error: log, warn: log, info: log, debug: log },
		createScriptProperties,
		engine,
		input,
		localStorage,
		shared: {},
		thisScene: ownerOf(GENERAL),
	});
	Object.defineProperties(globalThis, {
		thisLayer: { get: () => ownerOf(running.layer) },
		thisObject: { get: () => ownerOf(running.owner) },
	});
	Math.random = host.random;
}
