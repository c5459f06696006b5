//! The `.lpr.json` encoding: the manifest, with a buffer of base64 for each stroke, and the hash.

use base64ct::{Base64, Encoding};
use serde::{Deserialize, Serialize};
use serde_json::json;
use zerocopy::{FromBytes, IntoBytes};

use super::{COLUMNS, Columns, Manifest, Package, Tables, binary};
use crate::check::{Place, budget, ensure, parse, pretty};
use crate::{Cause, Digest, limits};

/// The members that the manifest lacks.
#[derive(Deserialize)]
struct Rest {
    buffers: Vec<Buffer>,
    hash: Digest,
}

/// What decides whether the rest can be understood.
#[derive(Deserialize)]
struct Label {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Buffer {
    bytes: String,
    columns: Vec<String>,
    count: u32,
    floats: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    path: Option<String>,
}

pub fn read(file: &[u8]) -> Result<(Manifest, Tables, Digest), Cause> {
    let Label { format, version } = parse(file, |_| ())?;
    ensure!(format.as_deref() == Some(Manifest::FORMAT), "this is not a painting's package");
    version.map(binary::check_version).transpose()?;
    let Rest { buffers, hash } = parse(file, |_| ())?;
    budget("the number of buffers", buffers.len(), limits::STROKES)?;
    let mut unknown = None;
    let manifest: Manifest = parse(file, |path| {
        unknown = unknown.take().or_else(|| Some(path.to_string()).filter(|name| name != "buffers" && name != "hash"));
    })?;
    ensure!(unknown.is_none(), "unknown member {}", unknown.unwrap_or_default());

    let strokes = &manifest.strokes;
    ensure!(buffers.len() == strokes.len(), "there are {} buffers for {} strokes", buffers.len(), strokes.len());
    let mut tables = Tables::default();
    for (index, (buffer, stroke)) in buffers.iter().zip(strokes).enumerate() {
        buffer.unpack(index, stroke, &mut tables).at(format_args!("buffers[{index}]"))?;
    }
    Ok((manifest, tables, hash))
}

pub fn write(package: &Package) -> Vec<u8> {
    let mut document = json!(package.manifest());
    document["buffers"] = package.strokes().map(|(_, columns)| json!(Buffer::pack(columns))).collect();
    document.sort_all_objects();
    document["hash"] = json!(package.hash());
    pretty(&document)
}

impl Buffer {
    fn pack(columns: Columns) -> Self {
        let paint: Vec<u8> = columns.bytes.iter().flat_map(|row| row.paint).collect();
        Self {
            bytes: Base64::encode_string(&paint),
            columns: COLUMNS.map(String::from).into(),
            count: columns.floats.len() as u32,
            floats: Base64::encode_string(columns.floats.as_bytes()),
            path: columns.paths.first().map(|path| Base64::encode_string(path.as_bytes())),
        }
    }

    fn unpack(&self, index: usize, stroke: &super::Stroke, tables: &mut Tables) -> Result<(), Cause> {
        ensure!(self.columns == COLUMNS, "the columns are not {}", COLUMNS.join(" "));
        ensure!(self.count == stroke.count, "its count is {}, and its stroke's is {}", self.count, stroke.count);
        ensure!(self.path.is_some() == stroke.has_path(), "it has a path only if its behaviour needs one");
        tables.floats.extend(rows::<super::FloatRow>(&self.floats, self.count).at("floats")?);
        tables.push_paint(index, rows(&self.bytes, self.count).at("bytes")?.into_iter());
        if let Some(path) = &self.path {
            tables.paths.extend(rows::<super::PathRow>(path, 1).at("path")?);
        }
        Ok(())
    }
}

fn rows<Row: FromBytes>(text: &str, count: u32) -> Result<Vec<Row>, Cause> {
    let bytes = Base64::decode_vec(text).map_err(|error| Cause::Invalid(error.to_string()))?;
    let expected = u64::from(count) * size_of::<Row>() as u64;
    ensure!(bytes.len() as u64 == expected, "there are {} bytes, and a count of {count} needs {expected}", bytes.len());
    Ok(bytes.chunks_exact(size_of::<Row>()).filter_map(|row| Row::read_from_bytes(row).ok()).collect())
}
