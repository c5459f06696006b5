//! Opens the best device that this machine has.
