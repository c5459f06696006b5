//! `emberglass store`: the pictures that may replace a scene's own.

use anyhow::Result;
use clap::Subcommand;
use emberglass_engine::Content;
use emberglass_engine::formats::custom::Token;
use emberglass_engine::formats::project::PropertyKind;
use emberglass_host::terminal;
use emberglass_store::{Lease, Store};
use std::path::{Path, PathBuf};

#[derive(Subcommand)]
pub enum StoreCommand {
    /// Copy in a PNG or JPEG, converted to 8-bit sRGB if it needs to be, and print its token
    Add {
        /// A regular file, and not a link
        file: PathBuf,
    },
    /// Print each image's token, size in pixels, bytes and pins
    List,
    /// Delete an image, unless it is in use
    Remove {
        /// "sha256:" and 64 hexadecimal digits
        token: Token,
    },
}

impl StoreCommand {
    pub fn run(self) -> Result<()> {
        let store = Store::of_user()?;
        match self {
            Self::Add { file } => terminal::print(add(&store, &file)?),
            Self::List => store.tokens()?.iter().try_for_each(|token| terminal::print(describe(&store, token)?)),
            Self::Remove { token } => Ok(store.remove(&token)?),
        }
    }
}

/// `choices` with each image property's file replaced by its token, and a lease on each token.
pub fn resolve_images(content: &Content, choices: &[String]) -> Result<(Vec<String>, Vec<Lease>)> {
    let is_image =
        |name: &str| content.properties().iter().any(|it| it.name == name && it.kind == PropertyKind::SceneTexture);
    let (mut resolved, mut leases) = (choices.to_vec(), Vec::new());
    for choice in &mut resolved {
        if let Some((name, image)) =
            choice.split_once('=').filter(|(name, image)| is_image(name.trim()) && !image.is_empty())
        {
            let store = Store::of_user()?;
            let token = if image.starts_with(Token::PREFIX) { image.parse()? } else { add(&store, Path::new(image))? };
            leases.push(store.lease(&token)?);
            *choice = format!("{name}={token}");
        }
    }
    Ok((resolved, leases))
}

/// Imports a user's picture, and tells them of any conversion.
fn add(store: &Store, file: &Path) -> Result<Token> {
    let import = store.import_converting(file)?;
    if let Some(conversion) = import.conversion {
        terminal::note(format_args!("note: {}: {conversion}", file.display()));
    }
    Ok(import.token)
}

fn describe(store: &Store, token: &Token) -> Result<String> {
    let facts = match store.load(token) {
        Ok(image) => format!("{}x{} {}", image.size().x, image.size().y, image.bytes().len()),
        Err(damage) => {
            terminal::note(format_args!("warning: {damage}"));
            "damaged -".into()
        }
    };
    Ok([token.to_string(), facts].into_iter().chain(store.pins(token)?).collect::<Vec<_>>().join(" "))
}
