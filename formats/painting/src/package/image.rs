//! Images, which a package names by their content and never carries.

use emberglass_formats::custom::{CustomImage, convert};
use emberglass_formats::files::{Bytes, Files};
use serde::{Deserialize, Serialize};

use crate::{Cause, Digest, Result};

/// The name of a PNG or JPEG.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Image {
    /// In pixels, when it is upright.
    pub height: u32,
    /// The hash of its file.
    pub sha256: Digest,
    /// The author's name for it. Only the extension matters.
    pub source: String,
    /// In pixels, when it is upright.
    pub width: u32,
}

impl Image {
    /// Names a file, once its pixels are known to decode. Errors call it `name`.
    pub(crate) fn describe(name: &str, source: &str, file: &Bytes) -> Result<Self> {
        let (image, _) = convert(name, file.clone())?;
        image.verify()?;
        Ok(Self { height: image.size().y, sha256: Digest::of(file), source: source.into(), width: image.size().x })
    }

    /// Its name beside the package: the hash, and `.jpg` if its source is named as a JPEG or else `.png`.
    pub fn file_name(&self) -> String {
        let source = self.source.to_ascii_lowercase();
        let extension = if source.ends_with(".jpg") || source.ends_with(".jpeg") { "jpg" } else { "png" };
        format!("{}.{extension}", self.sha256)
    }

    /// Reads it from the package's folder.
    pub fn load(&self, folder: &dyn Files) -> Result<CustomImage> {
        let name = self.file_name();
        let missing = || Cause::Invalid(format!("the image {:?} is not beside the package", self.source));
        let file = folder.read(&name)?.ok_or_else(|| missing().in_file(&name))?;
        self.accept(&folder.describe(&name), file)
    }

    /// Takes a file from the host, if it is the one named, and gives it upright and in sRGB. Errors call it `name`.
    pub fn accept(&self, name: &str, file: Bytes) -> Result<CustomImage> {
        let Self { height, sha256, source, width } = self;
        let refuse = |fault| Cause::Invalid(format!("this is not the image {source:?}: {fault}")).in_file(name);
        let found = Digest::of(&file);
        if found != *sha256 {
            return Err(refuse(format!("its hash is {found}, not {sha256}")));
        }
        let (image, _) = convert(name, file)?;
        match image.size().to_array() {
            size if size == [*width, *height] => Ok(image),
            [x, y] => Err(refuse(format!("it is {x}x{y}, not {width}x{height}"))),
        }
    }
}
