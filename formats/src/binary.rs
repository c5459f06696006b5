//! The little-endian fields that packages and textures are made of.

use bytes::{Buf, BufMut, Bytes};
use glam::UVec2;

use crate::{Cause, limits};

/// A checked cursor. Each read names its field, for the error.
pub(crate) struct Reader {
    rest: Bytes,
    offset: usize,
}

impl Reader {
    pub fn new(bytes: Bytes) -> Self {
        Self { rest: bytes, offset: 0 }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    fn take(&mut self, length: usize, what: &'static str) -> Result<Bytes, Cause> {
        if length > self.rest.len() {
            return Err(Cause::Truncated { what, offset: self.offset });
        }
        self.offset += length;
        Ok(self.rest.split_to(length))
    }

    pub fn u32(&mut self, what: &'static str) -> Result<u32, Cause> {
        Ok(self.take(4, what)?.get_u32_le())
    }

    pub fn pair(&mut self, what: &'static str) -> Result<UVec2, Cause> {
        Ok(UVec2::new(self.u32(what)?, self.u32(what)?))
    }

    pub fn count(&mut self, what: &'static str, limit: u64) -> Result<u32, Cause> {
        let count = self.u32(what)?;
        limits::check(what, count.into(), limit)?;
        Ok(count)
    }

    pub fn blob(&mut self, what: &'static str) -> Result<Bytes, Cause> {
        let length = self.u32(what)?;
        self.take(length as usize, what)
    }

    pub fn cstr(&mut self, what: &'static str) -> Result<Bytes, Cause> {
        let length = self.rest.iter().take_while(|byte| **byte != 0).count();
        Ok(self.take(length + 1, what)?.slice(..length))
    }
}

/// The number in a tag such as `TEXB0003`.
pub(crate) fn version(tag: &[u8], prefix: &str) -> Option<u32> {
    str::from_utf8(tag.strip_prefix(prefix.as_bytes()).filter(|digits| digits.len() == 4)?).ok()?.parse().ok()
}

/// Writes what [`Reader`] reads. Lengths and counts must fit in 32 bits.
pub(crate) trait Writer: BufMut {
    fn put_count(&mut self, count: usize) {
        self.put_u32_le(count.try_into().expect("the format's lengths have 32 bits"));
    }

    fn put_words(&mut self, words: &[u32]) {
        words.iter().for_each(|word| self.put_u32_le(*word));
    }

    fn put_blob(&mut self, bytes: &[u8]) {
        self.put_count(bytes.len());
        self.put_slice(bytes);
    }

    fn put_cstr(&mut self, text: &str) {
        self.put_slice(text.as_bytes());
        self.put_u8(0);
    }
}

impl Writer for Vec<u8> {}
