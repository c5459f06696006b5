//! The built-in demos, generated on request.
