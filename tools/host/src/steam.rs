//! Where Steam keeps Wallpaper Engine and its Workshop items.

use std::path::PathBuf;

/// Wallpaper Engine's Steam application id.
const APP_ID: u32 = 431_960;

/// The folder of a Workshop item, if it is installed.
pub fn workshop_item(id: u64) -> Option<PathBuf> {
    find(&format!("steamapps/workshop/content/{APP_ID}/{id}"))
}

/// Wallpaper Engine's `assets` folder, if it is installed.
pub fn assets() -> Option<PathBuf> {
    find("steamapps/common/wallpaper_engine/assets")
}

/// Every Steam root, each followed by the libraries that its `libraryfolders.vdf` lists.
fn libraries() -> impl Iterator<Item = PathBuf> {
    let roots = steamlocate::locate_all().unwrap_or_default().into_iter();
    roots.flat_map(|root| std::iter::once(root.path().to_owned()).chain(root.library_paths().unwrap_or_default()))
}

fn find(folder: &str) -> Option<PathBuf> {
    libraries().map(|library| library.join(folder)).find(|path| path.is_dir())
}
