//! What every backend must do, run on each of them under its API's validation.

/// Runs each of these functions of a `Bench` as one test for each backend.
macro_rules! on_both_backends {
    ($($case:ident),+ $(,)?) => {$(
        mod $case {
            use emberglass_device::Backend;

            #[test]
            fn vulkan() {
                crate::bench::Bench::run(Backend::Vulkan, super::$case);
            }

            #[test]
            fn gles() {
                crate::bench::Bench::run(Backend::Gles, super::$case);
            }
        }
    )+};
}

mod bench;
mod devices;
mod drawing;
mod ordering;
mod shaders;
mod textures;
