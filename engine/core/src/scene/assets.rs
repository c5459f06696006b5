//! Finds what a scene names: in its own files, our stock code, the user's `assets` folder, and our look-alikes.

use super::texture::TextureAsset;
use crate::{Cause, Options};
use emberglass_device::Limits;
use emberglass_formats::Cause::Missing;
use emberglass_formats::custom::{CustomImage, Token};
use emberglass_formats::files::{Bytes, Files, Layered, normalize};
use emberglass_formats::json::Value;
use emberglass_formats::project::{Project, PropertyValues};
use emberglass_formats::texture::Texture;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

/// Where a scene's files are, and what they are read for.
#[derive(Clone)]
pub(super) struct Library {
    /// The content's title, under which its fonts are shared.
    pub name: String,
    pub files: Arc<dyn Files>,
    images: Option<Arc<dyn Files>>,
    pub limits: Limits,
}

/// A library, with the header of each texture that has been asked for.
pub(super) struct Assets {
    library: Library,
    textures: FxHashMap<(String, bool), Rc<TextureAsset>>,
    /// The last few, so that going back to one reads nothing.
    custom_images: Vec<(String, Rc<TextureAsset>)>,
}

impl Assets {
    pub fn new(project: &Project, options: &Options, limits: Limits) -> Self {
        let mut layers = vec![Arc::clone(&project.files), Arc::new(StockCode)];
        layers.extend(options.assets.clone());
        let files = Arc::new(Remembered { files: Layered(layers), json: Mutex::default() });
        Self::of(Library { name: project.title.clone(), files, images: options.images.clone(), limits })
    }

    pub fn of(library: Library) -> Self {
        Self { library, textures: FxHashMap::default(), custom_images: Vec::new() }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn files(&self) -> &dyn Files {
        self.library.files.as_ref()
    }

    /// With `is_timed`, a sprite sheet is shown a frame at a time, so it need not stay in one piece.
    pub fn texture(&mut self, name: &str, values: &PropertyValues, is_timed: bool) -> Result<Rc<TextureAsset>, Cause> {
        let key = (normalize(name)?, is_timed);
        if let Some(texture) = self.textures.get(&key).filter(|texture| texture.suits(values)) {
            return Ok(Rc::clone(texture));
        }
        let (files, owned_name) = (Arc::clone(&self.library.files), name.to_owned());
        let missing = move |name: &str| Missing.in_file(format!("materials/{name}.tex"));
        let reopen = move || Texture::load(files.as_ref(), &owned_name)?.ok_or_else(|| missing(&owned_name));
        let texture = match (Texture::load(self.files(), name)?, emberglass_lookalikes::find(name)) {
            (Some(texture), _) => {
                TextureAsset::stored(texture, Box::new(reopen), values, self.library.limits, is_timed)?
            }
            (None, Some(lookalike)) => TextureAsset::generated(&key.0, lookalike),
            (None, None) => return Err(missing(name).into()),
        };
        let texture = Rc::new(texture);
        self.textures.insert(key, Rc::clone(&texture));
        Ok(texture)
    }

    /// The picture that an image property's value names: a token, or a file of a preset. An empty value names none.
    pub fn custom_image(&mut self, name: &str, values: &PropertyValues) -> Result<Option<Rc<TextureAsset>>, Cause> {
        const REMEMBERED: usize = 32;
        let known = self.custom_images.iter().find(|(known, _)| known == name).map(|(_, texture)| Rc::clone(texture));
        if name.is_empty() || known.is_some() {
            return Ok(known);
        }
        let (library, owned_name) = (self.library.clone(), name.to_owned());
        let open = move || library.open_image(&owned_name);
        let texture = Rc::new(TextureAsset::stored(open()?, Box::new(open), values, self.library.limits, false)?);
        self.custom_images.truncate(REMEMBERED);
        self.custom_images.insert(0, (name.to_owned(), Rc::clone(&texture)));
        Ok(Some(texture))
    }

    /// Lets go of every file's bytes, and so of any mapping.
    pub fn close(&self) {
        self.textures.values().chain(self.custom_images.iter().map(|(_, it)| it)).for_each(|it| it.texels.close());
    }
}

impl Library {
    fn open_image(&self, name: &str) -> emberglass_formats::Result<Texture> {
        let read =
            |files: Option<&Arc<dyn Files>>| files.map_or(Ok(None), |it| it.read(name))?.ok_or(Missing.in_file(name));
        let Ok(token) = name.parse::<Token>() else { return Texture::from_image_file(name, read(Some(&self.files))?) };
        let bytes = read(self.images.as_ref())?;
        if Token::of(&bytes) != token {
            return Err(
                emberglass_formats::Cause::Invalid("this is not the image that the token names".into()).in_file(name)
            );
        }
        Ok(CustomImage::parse(name, bytes)?.into_texture())
    }
}

/// Our stock shaders, headers, models and materials.
struct StockCode;

impl Files for StockCode {
    fn read(&self, path: &str) -> emberglass_formats::Result<Option<Bytes>> {
        Ok(emberglass_shaders_glsl::scene_file(&normalize(path)?).map(Bytes::from))
    }
}

/// Keeps each JSON file that has been read, so that a later plan sees the same scene whatever happens on disk.
struct Remembered {
    files: Layered,
    json: Mutex<FxHashMap<String, Value>>,
}

impl Files for Remembered {
    fn read(&self, path: &str) -> emberglass_formats::Result<Option<Bytes>> {
        self.files.read(path)
    }

    fn locate(&self, path: &str) -> Option<String> {
        self.files.locate(path)
    }

    fn read_json(&self, path: &str) -> emberglass_formats::Result<Value> {
        let mut json = self.json.lock().unwrap_or_else(PoisonError::into_inner);
        if !json.contains_key(path) {
            json.insert(path.to_owned(), self.files.read_json(path)?);
        }
        Ok(json[path].clone())
    }
}
