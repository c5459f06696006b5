//! `emberglass compile`: a painting's source to a package, or one encoding of a package to the other.

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use emberglass_engine::formats::files::{Files, Folder};
use emberglass_host::{OutputFile, terminal};
use emberglass_painting::package::read_file;
use emberglass_painting::{Compiled, Package, Registry, compile, limits};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Compile {
    /// An .lpp to compile, or an .lpr or .lpr.json to convert
    input: PathBuf,
    /// An .lpr or .lpr.json. Images go beside it, named by their hashes
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Write a package that declares its gaps, instead of refusing
    #[arg(long)]
    partial: bool,
    /// Write nothing, and fail unless OUT and its images are exactly what would be written
    #[arg(long)]
    verify: bool,
    /// More reviewed brushes; may be repeated
    #[arg(long, value_name = "FILE")]
    registry: Vec<PathBuf>,
}

impl Compile {
    pub fn run(self) -> Result<()> {
        if !is_package(&self.output) {
            return Err(terminal::wrong_usage("OUT must end in .lpr or .lpr.json"));
        }
        let Compiled { package, images } = if is_package(&self.input) { self.reopen()? } else { self.compile()? };
        terminal::note_gaps(&gaps(&package));
        let encoded = if has_extension(&self.output, "json") { package.to_json() } else { package.as_binary().into() };
        // The package is written last, so that it never names an image that is not there yet.
        let images = images.iter().map(|(name, file)| (self.output.with_file_name(name), &file[..]));
        let mut files = images.chain([(self.output.clone(), &encoded[..])]);
        files
            .try_for_each(|(path, contents)| if self.verify { verify(&path, contents) } else { write(&path, contents) })
    }

    fn compile(&self) -> Result<Compiled> {
        let registry = self.registry.iter().try_fold(Registry::built_in(), |registry, path| {
            registry.extended(&path.display().to_string(), &read_file(path, limits::FILE_BYTES)?)
        })?;
        let name = self.input.display().to_string();
        let compiled = compile(&name, &read_file(&self.input, limits::ARCHIVE_BYTES)?, &registry)?;
        if !self.partial && !compiled.package.manifest().complete {
            terminal::note_gaps(&gaps(&compiled.package));
            bail!("{name}: the painting has gaps\nAdd --partial to compile the rest.");
        }
        Ok(compiled)
    }

    fn reopen(&self) -> Result<Compiled> {
        if !self.registry.is_empty() {
            return Err(terminal::wrong_usage("--registry needs an .lpp: a package has no brushes"));
        }
        let package = Package::read(&self.input)?;
        let folder = Folder::open(&Path::new(".").join(self.input.with_file_name("")))?;
        let mut images = BTreeMap::new();
        for image in package.manifest().images() {
            let name = image.file_name();
            // A host may supply the images itself, so one that is missing is no reason to refuse.
            let Some(file) = folder.read(&name)? else {
                terminal::note(format_args!("warning: {name} is not beside {}", self.input.display()));
                continue;
            };
            image.accept(&folder.describe(&name), file.clone())?;
            images.insert(name, file);
        }
        Ok(Compiled { package, images })
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn is_package(path: &Path) -> bool {
    has_extension(path, "lpr") || has_extension(path, "json")
}

fn gaps(package: &Package) -> Vec<String> {
    package.manifest().refusals.iter().map(ToString::to_string).collect()
}

fn verify(path: &Path, contents: &[u8]) -> Result<()> {
    let found = read_file(path, limits::IMAGE_BYTES)?;
    ensure!(found == contents, "{}: it is stale; run the same command without --verify", path.display());
    Ok(())
}

fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let output = OutputFile::create(path)?;
    output.file().write_all(contents).with_context(|| output.failure())?;
    output.commit()
}
