//! Where Steam keeps Wallpaper Engine and its Workshop items.

use anyhow::Result;
use emberglass_engine::formats::files::{Files, Folder};
use std::path::PathBuf;
use std::sync::Arc;

/// Wallpaper Engine's Steam application id.
const APP_ID: u32 = 431_960;

/// The folder of a Workshop item, if it is installed.
pub fn workshop_item(id: u64) -> Option<PathBuf> {
    find(&format!("steamapps/workshop/content/{APP_ID}/{id}"))
}

/// Opens Wallpaper Engine's `assets` folder: the one that the user has `chosen`, or else Steam's, if there is one.
pub fn assets(chosen: Option<PathBuf>) -> Result<Option<Arc<dyn Files>>> {
    let Some(path) = chosen.or_else(|| find("steamapps/common/wallpaper_engine/assets")) else { return Ok(None) };
    Ok(Some(Arc::new(Folder::open(&path)?)))
}

/// Every Steam root, each followed by the libraries that its `libraryfolders.vdf` lists.
fn libraries() -> impl Iterator<Item = PathBuf> {
    let roots = steamlocate::locate_all().unwrap_or_default().into_iter();
    roots.flat_map(|root| std::iter::once(root.path().to_owned()).chain(root.library_paths().unwrap_or_default()))
}

fn find(folder: &str) -> Option<PathBuf> {
    libraries().map(|library| library.join(folder)).find(|path| path.is_dir())
}
