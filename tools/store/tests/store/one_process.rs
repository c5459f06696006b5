use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use emberglass_formats::custom::{Objection, Token};
use emberglass_formats::files::Files;
use emberglass_store::{MAX_FILES, Store};
use rustix::fs::{CWD, Mode, mkfifoat};

use crate::{Home, assert_refused, png};

#[test]
fn an_import_is_a_private_copy_that_outlives_the_original() {
    let home = Home::new();
    let import = home.store.import(&home.picture(1)).unwrap();
    assert_eq!((import.token, import.size, import.conversion), (Token::of(&png(1)), [3, 2], None));
    fs::remove_file(home.picture(1)).unwrap();
    assert_eq!(home.store.read(&import.token.to_string()).unwrap().unwrap(), png(1));
    assert_eq!(home.store.load(&import.token).unwrap().size().to_array(), [3, 2]);
    assert_eq!(home.store.tokens().unwrap(), [import.token]);

    let modes =
        || [home.store.folder(), &home.stored(&import.token)].map(|path| path.metadata().unwrap().mode() & 0o777);
    assert_eq!(modes(), [0o700, 0o600]);
    fs::set_permissions(home.store.folder(), Permissions::from_mode(0o777)).unwrap();
    home.add(2);
    assert_eq!(modes(), [0o700, 0o600]);
}

#[test]
fn only_an_import_creates_the_folder_and_only_tokens_are_read() {
    let (home, token) = (Home::new(), Token::of(b"absent"));
    assert_eq!(home.store.tokens().unwrap(), []);
    assert_refused(home.store.read(&token.to_string()), "no such image");
    assert_refused(home.store.remove(&token), "no such image");
    assert_refused(home.store.lease(&token), "no such image");
    assert_refused(home.store.import(&home.file("text.png", "words")), "text.png: this is neither");
    assert!(!home.store.folder().exists());
    assert_eq!(home.store.read(home.picture(1).to_str().unwrap()).unwrap(), None);
    assert_refused(home.store.read("sha256:../../1.png"), "64 lower-case");
}

#[test]
fn the_store_is_strict_unless_it_is_asked_to_convert() {
    let home = Home::new();
    let file = home.file("two.png", png(1).repeat(2));
    assert_refused(home.store.import(&file), "two.png: a custom image with multiple images");
    let import = home.store.import_converting(&file).unwrap();
    assert_eq!(import.conversion.unwrap().objections, [Objection::MultipleImages]);
    home.store.load(&import.token).unwrap().verify().unwrap();
}

#[test]
fn links_pipes_folders_and_huge_files_are_refused() {
    let home = Home::new();
    let path = |name| home.folder.path().join(name);
    symlink(home.picture(1), path("link")).unwrap();
    mkfifoat(CWD, path("pipe"), Mode::RWXU).unwrap();
    File::create(path("huge")).unwrap().set_len((32 << 20) + 1).unwrap();
    for (name, why) in [("link", "symbolic link"), ("pipe", "regular"), (".", "regular"), ("huge", "limit")] {
        assert_refused(home.store.import_converting(&path(name)), why);
    }

    let token = home.add(1);
    symlink(home.store.folder(), path("alias")).unwrap();
    assert_refused(Store::at(path("alias/")).import(&home.picture(2)), "symbolic link");
    assert_refused(Store::at(path("alias")).load(&token), "symbolic link");
    fs::remove_file(home.stored(&token)).unwrap();
    symlink(home.picture(1), home.stored(&token)).unwrap();
    assert_refused(home.store.load(&token), "symbolic link");
    home.store.remove(&token).unwrap();
    assert!(path("1.png").exists() && !home.stored(&token).is_symlink());
}

#[test]
fn a_changed_copy_is_reported_and_never_overwritten() {
    let home = Home::new();
    let token = home.add(1);
    fs::write(home.stored(&token), png(2)).unwrap();
    assert_refused(home.store.read(&token.to_string()), "has changed");
    assert_refused(home.store.import(&home.picture(1)), "has changed");
    assert_eq!(fs::read(home.stored(&token)).unwrap(), png(2));
    home.store.remove(&token).unwrap();
    home.store.load(&home.add(1)).unwrap();
}

#[test]
fn a_full_store_reuses_what_it_has_and_deletes_nothing() {
    let home = Home::new();
    home.fill(MAX_FILES - 1, 1);
    let token = home.add(1);
    let inode = || home.stored(&token).metadata().unwrap().ino();
    let before = (inode(), home.usage());
    assert_eq!(home.add(1), token);
    assert_refused(home.store.import(&home.picture(2)), "number of files is 257, over the limit of 256");
    assert_eq!((inode(), home.usage()), before);
}

#[test]
fn leases_and_pins_keep_an_image() {
    let home = Home::new();
    let (store, one, two) = (&home.store, home.add(1), home.add(2));
    let leases = [store.lease(&one).unwrap(), store.lease(&one).unwrap()];
    for lease in leases {
        assert_refused(store.remove(&one), "in use by a scene that is playing");
        drop(lease);
    }
    store.pin("DP-1", &[one, two]).unwrap();
    store.pin("HDMI-1", &[one]).unwrap();
    assert_refused(store.remove(&one), "in use by DP-1, HDMI-1");
    assert_refused(store.pin("DP-1", &[Token::of(b"absent")]), "no such image");
    assert_refused(store.pin("../DP-1", &[one]), "a pin's name");
    assert_eq!(store.pins(&two).unwrap(), ["DP-1"]);
    store.pin("DP-1", &[two]).unwrap();
    store.pin("HDMI-1", &[]).unwrap();
    store.remove(&one).unwrap();
    assert_eq!(store.tokens().unwrap(), [two]);
}
