// What the runtime knows of the world outside. Scripts cannot import it.

/** @type {Natives} */
export const host = Reflect.get(globalThis, 'host');
Reflect.deleteProperty(globalThis, 'host');

/** The times of the current request, in seconds. */
export const clock = { runtime: 0, frametime: 0, local: 0 };
