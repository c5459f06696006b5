//! The `perf` command, run as `cargo perf`.

fn main() -> std::process::ExitCode {
    emberglass_perf::main(None)
}
