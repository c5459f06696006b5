//! Every shader that Emberglass carries, written once for both backends.
//!
//! - `scene/` stands in for Wallpaper Engine's `assets` folder: stock shaders and headers in the scene dialect, and
//!   the utility models and materials that name them.
//! - `engine/` is the engine's own GLSL 450.
//! - `hologram/` holds the effects of the built-in demo.

use include_dir::{Dir, File, include_dir};

static SCENE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scene");
static ENGINE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/engine");
static HOLOGRAM: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/hologram");

/// A stock file by the lower-case path that scenes use for it, such as `shaders/common.h`.
pub fn scene_file(path: &str) -> Option<&'static str> {
    SCENE.get_file(path)?.contents_utf8()
}

/// One of the engine's own shaders, such as `quad.vert`.
pub fn engine_file(name: &str) -> Option<&'static str> {
    ENGINE.get_file(name)?.contents_utf8()
}

/// The path and text of each file of the `hologram` demo, in the order of their paths.
pub fn hologram_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut files: Vec<&File<'_>> = Vec::new();
    let mut folders = vec![&HOLOGRAM];
    while let Some(folder) = folders.pop() {
        files.extend(folder.files());
        folders.extend(folder.dirs());
    }
    files.sort_by_key(|file| file.path());
    files.into_iter().filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)))
}
