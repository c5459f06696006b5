//! The meaning of `--scene`.

use anyhow::{Context, Result, ensure};
use emberglass_host::{Input, OutputFile, steam, terminal};
use serde::{Deserialize, Serialize};
use std::io::Write;
use std::path::Path;
use std::process::Command;

/// The Workshop item "Hatsune Miku | GLITCHED HOLOGRAM".
const MIKU_ITEM: u64 = 3_420_277_613;

/// Where a scene came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Workshop,
    StandIn,
    BuiltIn,
    File,
}

pub struct Scene {
    pub input: Input,
    pub source: Source,
}

impl Scene {
    /// `miku` is the real item where Steam has it, and otherwise its stand-in. Anything else is an INPUT.
    pub fn find(name: &Path) -> Result<Self> {
        let input = match name.as_os_str() == "miku" {
            true => steam::workshop_item(MIKU_ITEM).map(Input::Workshop),
            false => Some(Input::resolve(name)?),
        };
        Ok(match input {
            Some(input @ Input::Workshop(_)) => Self { input, source: Source::Workshop },
            Some(input @ Input::Demo(_)) => Self { input, source: Source::BuiltIn },
            Some(input @ Input::Path(_)) => Self { input, source: Source::File },
            None => {
                Self { input: Input::Path(crate::target_folder()?.join("perf-scenes/miku")), source: Source::StandIn }
            }
        })
    }

    /// Generates the stand-in, if this is it and its files are older than this program.
    pub fn prepare(&self) -> Result<()> {
        let (Input::Path(folder), Source::StandIn) = (&self.input, self.source) else { return Ok(()) };
        let program = std::env::current_exe()?;
        let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
        if ["project.json", "scene.pkg"].iter().all(|name| modified(&folder.join(name)) > modified(&program)) {
            return Ok(());
        }
        terminal::note(format_args!("generating the stand-in for miku in {}", folder.display()));
        // In a process of its own, or painting it would be this one's peak of memory.
        let status = Command::new(&program).arg("stand-in").arg(folder).status()?;
        ensure!(status.success(), "cannot generate the stand-in ({status})");
        Ok(())
    }
}

pub fn write_stand_in(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    emberglass_demos::miku_stand_in().into_iter().try_for_each(|(name, bytes)| {
        let output = OutputFile::create(&folder.join(name))?;
        output.file().write_all(&bytes).with_context(|| output.failure())?;
        output.commit()
    })
}
