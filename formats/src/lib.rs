//! Bytes to validated plain data and back.
