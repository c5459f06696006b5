//! Scripts, seen as a host sees them.

mod clock;
mod corpus;
mod cursor;
mod fields;
mod layers;
mod lifecycle;
mod limits;
mod math;
mod playback;
mod random;
mod services;
mod stage;
