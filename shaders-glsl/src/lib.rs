//! Every shader that Emberglass carries.
