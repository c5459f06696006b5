//! Plays living pictures on any Emberglass device.
