//! Tracy zones, which compile to nothing without the `tracy` feature.

/// Times the rest of the enclosing block.
macro_rules! zone {
    ($name:literal) => {
        #[cfg(feature = "tracy")]
        let _zone = tracy_client::Client::running().map(|client| client.span(tracy_client::span_location!($name), 0));
    };
}

pub(crate) use zone;
