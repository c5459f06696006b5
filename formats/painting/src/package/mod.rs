//! A compiled painting, in either of its encodings.

mod binary;
mod columns;
mod file;
mod image;
mod json;
mod manifest;
mod needs;
pub(crate) mod validate;

pub(crate) use columns::Tables;
pub use columns::{ByteRow, COLUMNS, Columns, FloatRow, Instance, PATH_POINTS, PathRow};
pub use file::read_file;
pub use image::Image;
pub use manifest::{
    Alive, Animated, BlendMode, Canvas, Capability, Clock, Gap, Layer, Manifest, Provenance, Stats, Stroke, Warp,
};

use crate::check::{budget, ensure};
use crate::{Bytes, Cause, Digest, Result, limits};

/// A package that has passed every check. It is held as `.lpr`, whichever way it came.
#[derive(Clone, Debug)]
pub struct Package {
    manifest: Manifest,
    hash: Digest,
    file: Bytes,
    /// The tables of floats, bytes and paths, within `file`.
    tables: [Bytes; 3],
}

impl Package {
    /// Reads `.lpr`, in place, or `.lpr.json`. Errors call the file `name`.
    pub fn parse(name: &str, file: Bytes) -> Result<Self> {
        let package = if file.starts_with(&binary::MAGIC) { Self::from_binary(file) } else { Self::from_json(&file) };
        package.map_err(|cause| cause.in_file(name))
    }

    fn from_binary(file: Bytes) -> Result<Self, Cause> {
        let binary::Sections { columns, manifest: text, stated_hash, body } = binary::split(&file)?;
        let manifest = binary::read_manifest(text)?;
        // The hash is checked last, because any other fault says more.
        validate::package(&manifest, columns)?;
        ensure!(binary::canonical(&manifest) == text, "the manifest is not in its canonical form");
        let hash = Digest::of(body);
        check_hash(&String::from_utf8_lossy(stated_hash), hash)?;
        Self::hold(manifest, hash, file)
    }

    fn from_json(file: &[u8]) -> Result<Self, Cause> {
        ensure!(!file.starts_with(&binary::MAGIC[..4]), "the file has been cut short, or altered as if it were text");
        let (manifest, tables, stated_hash) = json::read(file)?;
        let package = Self::assemble(manifest, &tables)?;
        check_hash(&stated_hash.to_string(), package.hash).map(|()| package)
    }

    pub(crate) fn assemble(manifest: Manifest, tables: &Tables) -> Result<Self, Cause> {
        validate::package(&manifest, tables.columns())?;
        let (file, hash) = binary::write(&manifest, tables.columns());
        // Half the limit, so that the other encoding can be read back too.
        budget("the package's size in bytes", file.len(), limits::FILE_BYTES / 2)?;
        Self::hold(manifest, hash, file.into())
    }

    fn hold(manifest: Manifest, hash: Digest, file: Bytes) -> Result<Self, Cause> {
        let tables = binary::split(&file)?.columns.as_bytes().map(|table| file.slice_ref(table));
        Ok(Self { manifest, hash, file, tables })
    }

    /// Everything but the marks and paths.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Lets go of the file, and keeps what a player needs once the columns are uploaded.
    pub fn into_manifest(self) -> Manifest {
        self.manifest
    }

    /// Its identity, which is the same in both encodings.
    pub fn hash(&self) -> Digest {
        self.hash
    }

    /// The marks and paths of all strokes.
    pub fn columns(&self) -> Columns<'_> {
        fn rows<Row: zerocopy::FromBytes + zerocopy::Immutable>(table: &[u8]) -> &[Row] {
            zerocopy::FromBytes::ref_from_bytes(table).expect("a table is whole rows, of any alignment")
        }
        let [floats, bytes, paths] = &self.tables;
        Columns { floats: rows(floats), bytes: rows(bytes), paths: rows(paths) }
    }

    /// Each stroke, with its own marks and path.
    pub fn strokes(&self) -> impl Iterator<Item = (&Stroke, Columns<'_>)> {
        by_stroke(&self.manifest, self.columns())
    }

    /// The `.lpr` file.
    pub fn as_binary(&self) -> &[u8] {
        &self.file
    }

    /// The `.lpr.json` file.
    pub fn to_json(&self) -> Vec<u8> {
        json::write(self)
    }
}

fn check_hash(stated: &str, found: Digest) -> Result<(), Cause> {
    ensure!(stated == found.to_string(), "wrong hash: the package states {stated}, and its contents give {found}");
    Ok(())
}

/// The counts of marks and paths must have been checked.
fn by_stroke<'a>(manifest: &'a Manifest, mut rest: Columns<'a>) -> impl Iterator<Item = (&'a Stroke, Columns<'a>)> {
    manifest.strokes.iter().map(move |stroke| {
        let (count, paths) = (stroke.count as usize, usize::from(stroke.has_path()));
        let own = Columns { floats: &rest.floats[..count], bytes: &rest.bytes[..count], paths: &rest.paths[..paths] };
        rest = Columns { floats: &rest.floats[count..], bytes: &rest.bytes[count..], paths: &rest.paths[paths..] };
        (stroke, own)
    })
}
