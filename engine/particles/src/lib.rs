//! Simulates scene particle systems in columns.
