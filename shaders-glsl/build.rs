//! Cargo cannot see which files `include_dir!` reads, so it is told here.

fn main() {
    for folder in ["scene", "engine", "hologram"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
