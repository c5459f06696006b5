use std::sync::Arc;

use emberglass_formats::Cause;
use emberglass_formats::files::{Files, Folder, Layered, MemoryFiles, Package, write_package};
use tempfile::tempdir;

use crate::{assert_refused, write_file};

const ENTRIES: [(&str, &str); 3] = [("Materials/初音.TEX", "first"), ("empty", ""), ("a/b.json", "{}")];

fn package(entries: &[(&str, &str)]) -> Package {
    Package::parse("scene.pkg", write_package(entries).into()).unwrap()
}

/// The same files from each kind of source.
fn sources(folder: &std::path::Path) -> [Box<dyn Files>; 3] {
    ENTRIES.iter().for_each(|(path, contents)| write_file(folder, path, contents));
    [Box::new(Folder::open(folder).unwrap()), Box::new(package(&ENTRIES)), Box::new(MemoryFiles::from_iter(ENTRIES))]
}

#[test]
fn lookup_ignores_case_and_the_kind_of_slash() {
    let folder = tempdir().unwrap();
    for files in sources(folder.path()) {
        assert_eq!(files.read("./a/..\\MATERIALS//初音.tex").unwrap().unwrap(), "first");
        assert_eq!(files.read("empty").unwrap().unwrap(), "");
        for absent in ["materials", "", "absent", "empty/child", "nul\0"] {
            assert_eq!(files.read(absent).unwrap(), None, "{absent:?}");
        }
    }
}

#[test]
fn no_path_leaves_its_folder() {
    let folder = tempdir().unwrap();
    write_file(folder.path(), "outside", "private");
    let absolute = folder.path().join("outside");
    for files in sources(&folder.path().join("item")) {
        for path in ["../outside", "a/../../outside", "..\\outside", "C:\\outside", absolute.to_str().unwrap()] {
            assert!(matches!(files.read(path).unwrap_err().cause, Cause::Escapes), "{path}");
        }
    }
    assert_eq!(package(&[("../outside", "x"), ("inside", "y")]).paths().collect::<Vec<_>>(), ["inside"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_inside_the_folder() {
    let folder = tempdir().unwrap();
    write_file(folder.path(), "outside", "private");
    write_file(folder.path(), "item/real", "public");
    for (link, target) in [("near", "real"), ("far", "../outside"), ("up", ".."), ("loop", "loop")] {
        std::os::unix::fs::symlink(target, folder.path().join("item").join(link)).unwrap();
    }
    let files = Folder::open(&folder.path().join("item")).unwrap();
    assert_eq!(files.read("near").unwrap().unwrap(), "public");
    assert_refused(files.read("far"), &["far", "leaves"]);
    assert_refused(files.read("up/outside"), &["leaves"]);
    assert_refused(files.package("far"), &["leaves"]);
    assert_refused(files.read("loop"), &["loop"]);
}

#[test]
fn the_last_duplicate_in_a_package_wins() {
    assert_eq!(package(&[("a", "old"), ("A", "new")]).read("a").unwrap().unwrap(), "new");
}

#[test]
fn earlier_layers_win_and_errors_name_the_layer() {
    let loose = MemoryFiles::from_iter([("a", "loose")]);
    let files = Layered(vec![Arc::new(loose), Arc::new(package(&[("a", "packed"), ("b.json", "{\n?")]))]);
    assert_eq!(files.read("a").unwrap().unwrap(), "loose");
    assert_refused(files.read_json("b.json"), &["scene.pkg: b.json: invalid JSON", "line 2"]);
    assert_refused(files.read_json("c.json"), &["c.json: no such file"]);
}

#[test]
fn a_package_cut_anywhere_is_refused() {
    let whole = write_package(&ENTRIES);
    for length in 0..whole.len() {
        assert_refused(Package::parse("cut.pkg", whole[..length].to_vec().into()), &["cut.pkg"]);
    }
}

#[test]
fn a_package_that_shrinks_after_unmapping_gives_an_error() {
    let folder = tempdir().unwrap();
    write_file(folder.path(), "scene.pkg", write_package(&ENTRIES));
    let package = Package::open(&folder.path().join("scene.pkg")).unwrap();
    let mapped = package.read("a/b.json").unwrap().unwrap();
    package.unmap();
    assert_eq!(package.read("a/b.json").unwrap().unwrap(), mapped);
    drop(mapped);
    write_file(folder.path(), "scene.pkg", "");
    assert_refused(package.read("a/b.json"), &["scene.pkg: a/b.json", "changed"]);
}
