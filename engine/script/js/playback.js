// The controls of timelines and sprite sheets.

import { host } from './host.js';

class Playback {
	#owner;
	#subject;

	/**
	 * @param {Handle} owner
	 * @param {Subject} subject
	 */
	constructor(owner, subject) {
		this.#owner = owner;
		this.#subject = subject;
	}

	/** @type {(command: Command, amount?: number) => void} */
	#control(command, amount = 0) { host.control(this.#owner, this.#subject, command, Number(amount)); }
	get #status() { return host.status(this.#owner, this.#subject); }

	get name() { return this.#status?.name; }
	get fps() { return this.#status?.fps; }
	get frameCount() { return this.#status?.frameCount; }
	get duration() { return this.#status?.duration; }
	get rate() { return this.#status?.rate; }
	set rate(rate) { this.#control('rate', rate); }

	play() { this.#control('play'); }
	pause() { this.#control('pause'); }
	stop() { this.#control('stop'); }
	isPlaying() { return this.#status?.playing ?? false; }
	getFrame() { return this.#status?.frame; }
	/** @param {number} frame */
	setFrame(frame) { this.#control('frame', frame); }

	join() {
		if (this.#subject === 'sprite') {
			this.#control('join');
		}
	}
}

/** @param {Handle} layer */
export const spriteSheet = (layer) => (host.status(layer, 'sprite') ? new Playback(layer, 'sprite') : null);

/** @param {[Handle, string] | undefined} found The owner and key of a timeline's field. */
export const timeline = (found) => (found ? new Playback(found[0], `timeline ${found[1]}`) : null);
