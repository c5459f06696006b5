//! `lanternforge check`

use super::{images, say, say_of};
use anyhow::{Result, ensure};
use emberglass_palette::{Palette, meta};
use lanternforge::{asset, check::check, files};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Check {
    /// A folder, which is searched to any depth, or one PNG
    dir: PathBuf,
}

impl Check {
    pub fn run(self, palette: &Palette) -> Result<()> {
        let paths = images(&self.dir, &[".png"])?;
        let failed = paths.iter().filter(|path| !passes(path, palette)).count();
        ensure!(failed == 0, "{failed} of {} images failed", paths.len());
        say_of(&self.dir, format_args!("{0} of {0} images passed", paths.len()));
        Ok(())
    }
}

/// Lists every failure of one image.
fn passes(path: &Path, palette: &Palette) -> bool {
    let mut passed = true;
    let mut fail = |line: String| {
        passed = false;
        say(line);
    };
    let meta = asset::read_meta(path);
    match &meta {
        Ok(Some(_)) => {}
        Ok(None) => fail(format!("{}: it has no meta file (<id>{})", path.display(), meta::SUFFIX)),
        Err(error) => fail(format!("{error:#}")),
    }
    let meta = meta.ok().flatten();
    match files::read_picture(path) {
        Ok(picture) => {
            check(&picture, meta.as_ref(), palette, |failure| fail(format!("{}: {failure}", path.display())))
        }
        Err(error) => fail(format!("{error:#}")),
    }
    passed
}
