// The functions that src/js/natives.rs gives the runtime. Each throws once a limit has been passed.

/** Stands for an owner of fields. 0, and that of a destroyed layer, stand for nothing. */
type Handle = number;

type Kind = 'scene' | 'camera' | 'layer' | 'effect' | 'material' | 'particles' | 'clip';

type Subject = 'sprite' | 'particles' | 'sound' | `timeline ${string}`;

type Command = 'play' | 'pause' | 'stop' | 'frame' | 'rate' | 'join' | 'emit';

interface Status {
	playing: boolean;
	frame: number;
	rate: number;
	frameCount: number;
	fps: number;
	duration: number;
	name: string;
}

interface Natives {
	/** The scene's `general` and `camera` blocks. */
	settings(): [Handle, Handle];
	kind(owner: Handle): Kind | undefined;
	/** The keys of an owner's fields, one a line. */
	keys(owner: Handle): string | undefined;
	get(owner: Handle, key: string): unknown;
	/** A value of the wrong type changes nothing. */
	set(owner: Handle, key: string, value: unknown): void;
	/** The parts of a layer, or the materials of an effect. */
	parts(owner: Handle, kind: Kind): Handle[];

	status(owner: Handle, subject: Subject): Status | undefined;
	control(owner: Handle, subject: Subject, command: Command, amount: number): void;
	/** The owner and key of the timeline with that name, or else of the one on that key, or with neither the first. */
	timeline(within: Handle, name: string | undefined, key: string | undefined): [Handle, string] | undefined;

	/** Every layer, in drawing order. */
	layers(): Handle[];
	count(): number;
	at(index: number): Handle | undefined;
	named(name: string): Handle | undefined;
	identified(id: number): Handle | undefined;
	index(layer: Handle): number | undefined;
	/** The JSON that a layer was made from. */
	config(layer: Handle): string | undefined;
	parent(layer: Handle): Handle | undefined;
	children(layer: Handle): Handle[] | undefined;
	/** The world matrix, by columns. */
	transform(layer: Handle): number[] | undefined;
	create(json: string): Handle | undefined;
	destroy(layer: Handle): boolean;
	sort(layer: Handle, index: number): boolean;
	adopt(layer: Handle, parent: Handle, stay: boolean): void;

	/** Announces work that cannot be interrupted. Too much counts as running out of time. */
	spend(steps: number): void;
	random(): number;
	log(line: string): void;
	/** The left, right and average spectrum in turn. */
	bands(count: number): Float32Array;
	/** The path of an asset, in the folder of a Workshop script if it is there. */
	locate(path: string, workshopId: string | undefined): string;
	load(key: string): string | undefined;
	store(key: string, json: string): void;
	remove(key: string): boolean;
	clear(prefix: string): void;
}
