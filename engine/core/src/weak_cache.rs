//! A way to find what is already in use, which keeps nothing alive.

use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::hash::Hash;
use std::rc::{Rc, Weak};

pub(crate) struct WeakCache<K, V>(RefCell<FxHashMap<K, Weak<V>>>);

impl<K: Eq + Hash, V> WeakCache<K, V> {
    pub fn new() -> Self {
        Self(RefCell::default())
    }

    pub fn get(&self, key: &K) -> Option<Rc<V>> {
        self.0.borrow().get(key)?.upgrade()
    }

    pub fn insert(&self, key: K, value: V) -> Rc<V> {
        let (mut entries, value) = (self.0.borrow_mut(), Rc::new(value));
        entries.retain(|_, value| value.strong_count() > 0);
        entries.insert(key, Rc::downgrade(&value));
        value
    }
}
