//! Reading and writing, with errors that name the file.

use crate::raster::{CLEAR, Inked, Picture};
use anyhow::{Context, Result, ensure};
use emberglass_palette::{Cause, Ink, Palette, meta::MAX_SIDE};
use glam::{UVec2, uvec2};
use image::{ColorType, DynamicImage, ImageDecoder, ImageEncoder, ImageReader};
use image::{codecs::png::PngEncoder, metadata::Orientation};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

/// The most bytes in a spec, palette, zones or meta file.
const MAX_TEXT_BYTES: u64 = 16 << 20;

/// Reads a small file and parses it.
pub fn parse<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T, Cause>) -> Result<T> {
    let read = || -> Result<T> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_TEXT_BYTES, "the file is over the limit of {MAX_TEXT_BYTES} bytes");
        Ok(parse(&bytes)?)
    };
    read().with_context(|| path.display().to_string())
}

/// Reads a PNG, JPEG or WebP, whatever its name, and turns it upright.
pub fn read_picture(path: &Path) -> Result<Picture> {
    let read = || -> Result<Picture> {
        ensure!(std::fs::metadata(path)?.len() > 0, "the file is empty");
        let mut decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder()?;
        let (width, height) = decoder.dimensions();
        ensure!(width.max(height) <= MAX_SIDE, "the image is {width}x{height}, over the limit of {MAX_SIDE} a side");
        let orientation = decoder.orientation()?;
        if decoder.color_type() == ColorType::Rgb8 && orientation == Orientation::NoTransforms {
            return read_rgb(decoder);
        }
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        let size = uvec2(image.width(), image.height()).as_ivec2();
        Ok(Picture::new(size, image.into_rgba8().as_chunks().0.to_vec()))
    };
    // The decoders' errors repeat their own causes, so only the outermost is kept.
    read().map_err(|error| anyhow::anyhow!("{}: {error}", path.display()))
}

/// The usual case, widened where it was decoded: touching a second buffer would take a tenth of `snap`'s time.
fn read_rgb(decoder: impl ImageDecoder) -> Result<Picture> {
    let size = UVec2::from(decoder.dimensions()).as_ivec2();
    let count = size.element_product() as usize;
    let mut pixels = vec![CLEAR; count];
    decoder.read_image(&mut pixels.as_flattened_mut()[..3 * count])?;
    // From the last row back, so that nothing is overwritten before it is read. Each pixel is read as four bytes.
    let width = size.x as usize;
    let mut row = vec![0; 3 * width + 1];
    for start in (0..size.y as usize).rev().map(|y| y * width) {
        row.copy_from_slice(&pixels.as_flattened()[3 * start..][..3 * width + 1]);
        for (pixel, &source) in pixels[start..].iter_mut().zip(row.array_windows().step_by(3)) {
            *pixel = (u32::from_le_bytes(source) | 0xff00_0000).to_le_bytes();
        }
    }
    Ok(Picture::new(size, pixels))
}

/// Writes a file whole or not at all, making its folder if need be.
///
/// It does not wait for the disk, which would take longer than making the file again.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        std::fs::create_dir_all(folder_of(path))?;
        let mut file = tempfile::Builder::new().make_in(folder_of(path), |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The folder that holds a file.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes an RGBA PNG.
pub fn write_picture(path: &Path, picture: &Picture) -> Result<()> {
    let (mut bytes, size) = (Vec::new(), picture.size().as_uvec2());
    let pixels = picture.values().as_flattened();
    PngEncoder::new(&mut bytes).write_image(pixels, size.x, size.y, image::ExtendedColorType::Rgba8)?;
    write(path, &bytes)
}

/// Writes an indexed PNG.
pub fn write_inked(path: &Path, image: &Inked, palette: &Palette) -> Result<()> {
    let indices = image.map(|ink| ink.map_or(Ink::TRANSPARENT_INDEX, Ink::index));
    write(path, &palette.encode_png(image.size().as_uvec2().into(), indices.values())?)
}

/// The files at or below `root` whose names end in one of the suffixes, in order of name. Reports are left out.
pub fn find(root: &Path, suffixes: &[&str]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
        let entry = entry.map_err(|error| anyhow::anyhow!("{error}"))?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let wanted = suffixes.iter().any(|suffix| name.ends_with(suffix)) && !name.ends_with(crate::report::SUFFIX);
        if wanted && entry.path().is_file() {
            paths.push(entry.into_path());
        }
    }
    Ok(paths)
}
