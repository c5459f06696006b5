//! The `.lpr` encoding: a header, the three tables, and the manifest as canonical JSON.

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::{Columns, Manifest};
use crate::check::{Place, budget, ensure};
use crate::{Cause, Digest, limits};

/// Like PNG's, it shows at once whether the file has been treated as text.
pub const MAGIC: [u8; 8] = *b"\x89LPR\r\n\x1a\n";

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: U32,
    marks: U32,
    paths: U32,
    manifest_bytes: U32,
    /// Zero. It brings the tables to a multiple of 16 bytes.
    reserved: [u8; 8],
    /// The hash of all that follows the header, in hexadecimal.
    hash: [u8; 64],
}

/// A file, divided up.
pub struct Sections<'a> {
    pub columns: Columns<'a>,
    pub manifest: &'a [u8],
    pub stated_hash: &'a [u8],
    pub body: &'a [u8],
}

pub fn split(file: &[u8]) -> Result<Sections<'_>, Cause> {
    budget("the file's size in bytes", file.len(), limits::FILE_BYTES)?;
    let ends_in = |what, rest: &[u8]| Cause::Truncated { what, offset: file.len() - rest.len() };
    let (header, body) = Header::ref_from_prefix(file).map_err(|_| ends_in("the header", file))?;
    check_version(header.version.get().into())?;
    ensure!(header.reserved == [0; 8], "the header's reserved bytes are not zero");
    let [marks, paths, length] = [header.marks, header.paths, header.manifest_bytes].map(|count| count.get() as usize);
    let (floats, rest) = <[_]>::ref_from_prefix_with_elems(body, marks).map_err(|_| ends_in("the floats", body))?;
    let (bytes, rest) = <[_]>::ref_from_prefix_with_elems(rest, marks).map_err(|_| ends_in("the bytes", rest))?;
    let (paths, rest) = <[_]>::ref_from_prefix_with_elems(rest, paths).map_err(|_| ends_in("the paths", rest))?;
    let (manifest, rest) = rest.split_at_checked(length).ok_or_else(|| ends_in("the manifest", rest))?;
    ensure!(rest.is_empty(), "the header's counts leave {} bytes over", rest.len());
    Ok(Sections { columns: Columns { floats, bytes, paths }, manifest, stated_hash: &header.hash, body })
}

pub fn check_version(version: u64) -> Result<(), Cause> {
    match version == u64::from(Manifest::VERSION) {
        true => Ok(()),
        false => Err(Cause::Unsupported(format!("version {version} of the package format"))),
    }
}

pub fn read_manifest(text: &[u8]) -> Result<Manifest, Cause> {
    serde_json::from_slice(text).map_err(|error| Cause::Invalid(error.to_string())).at("the manifest")
}

pub fn canonical(manifest: &Manifest) -> Vec<u8> {
    serde_json::to_vec(manifest).expect("every key is a string")
}

/// The file, and its hash.
pub fn write(manifest: &Manifest, columns: Columns) -> (Vec<u8>, Digest) {
    let manifest = canonical(manifest);
    let body = [&columns.as_bytes().concat(), &manifest[..]].concat();
    let hash = Digest::of(&body);
    let [marks, paths, manifest_bytes] =
        [columns.floats.len(), columns.paths.len(), manifest.len()].map(|count| U32::new(count as u32));
    let version = Manifest::VERSION.into();
    let mut header = Header { magic: MAGIC, version, marks, paths, manifest_bytes, reserved: [0; 8], hash: [0; 64] };
    header.hash.copy_from_slice(hash.to_string().as_bytes());
    ([header.as_bytes(), &body].concat(), hash)
}
