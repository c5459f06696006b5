//! Decodes textures in parallel, a bounded batch at a time, and hands them to the device.

use crate::gpu::{Gpu, Owned};
use crate::profile::zone;
use crate::{Accountant, Cause, Memory};
use emberglass_device::{Extent, Format, TextureDesc, TextureId};
use emberglass_formats::files::Bytes;
use emberglass_graph::{Summary, Upload};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// The decoded bytes held at once, unless one image alone is larger.
const BATCH_BYTES: u64 = 64 << 20;

/// A texture that has not been decoded: one or more pages, each with the same number of mip levels.
pub(crate) trait TexelSource: Send + Sync {
    fn label(&self) -> &str;

    fn format(&self) -> Format {
        Format::Rgba8
    }

    fn pages(&self) -> usize {
        1
    }

    fn levels(&self) -> u32 {
        1
    }

    fn size(&self, page: usize, level: u32) -> Extent;

    /// The most memory that [`Self::decode`] holds, its result included.
    fn working_bytes(&self, page: usize, level: u32) -> u64;

    fn decode(&self, page: usize, level: u32) -> Result<Bytes, Cause>;

    /// A number that only sources with the same texels in these levels share.
    fn identity(&self, levels: &Range<u32>) -> Result<u128, Cause>;

    /// Lets go of its file and of anything decoded. It can still be decoded later.
    fn close(&self) {}
}

/// A texture on the device. Every plan that needs the same texels shares it.
pub(crate) struct Uploaded {
    pages: Vec<Owned<TextureId>>,
    summary: Arc<Summary>,
}

impl Uploaded {
    pub fn page(&self, page: usize) -> TextureId {
        self.pages[page].id
    }
}

/// The textures that one plan reads.
#[derive(Default)]
pub(crate) struct Uploads(FxHashMap<Upload, Rc<Uploaded>>);

impl Uploads {
    /// Uploads what is `needed` of `sources`, unless the device has it already, and summarises it.
    pub fn load(
        &mut self,
        gpu: &Gpu,
        sources: &[Arc<dyn TexelSource>],
        needed: &[Upload],
    ) -> Result<Vec<Arc<Summary>>, Cause> {
        zone!("load textures");
        let identify = |upload: &Upload| sources[upload.source as usize].identity(&upload.levels);
        let identities: Vec<u128> = needed.par_iter().map(identify).collect::<Result<_, _>>()?;

        // All are charged before any is decoded, so that a refusal is quick.
        let (mut missing, mut made) = (Vec::new(), Vec::new());
        for (upload, &identity) in needed.iter().zip(&identities) {
            if gpu.uploads().get(&identity).is_none() && made.iter().all(|(known, _)| *known != identity) {
                made.push((identity, create_pages(gpu, sources[upload.source as usize].as_ref(), upload)?));
                missing.push(upload.clone());
            }
        }
        let summaries = decode(gpu.accountant(), sources, &missing, |job, texels| {
            let (texture, level) = (made[job.upload].1[job.page].id, job.level - missing[job.upload].levels.start);
            Ok(gpu.device().write_texture(texture, level, job.size().into(), texels)?)
        })?;
        let _held: Vec<_> = (made.into_iter().zip(summaries))
            .map(|((identity, pages), summary)| gpu.uploads().insert(identity, Uploaded { pages, summary }))
            .collect();

        let found =
            identities.iter().map(|identity| gpu.uploads().get(identity).expect("it was there, or has been made"));
        self.0.extend(needed.iter().cloned().zip(found));
        Ok(needed.iter().map(|upload| Arc::clone(&self.0[upload].summary)).collect())
    }

    /// What [`Self::load`] would return, without a device.
    pub fn summarize(
        accountant: &Accountant,
        sources: &[Arc<dyn TexelSource>],
        needed: &[Upload],
    ) -> Result<Vec<Arc<Summary>>, Cause> {
        decode(accountant, sources, needed, |_, _| Ok(()))
    }

    pub fn get(&self, upload: &Upload) -> Option<Rc<Uploaded>> {
        self.0.get(upload).cloned()
    }
}

fn create_pages(gpu: &Gpu, source: &dyn TexelSource, upload: &Upload) -> Result<Vec<Owned<TextureId>>, Cause> {
    let (label, format, levels) = (source.label(), source.format(), upload.levels.len() as u32);
    let size = |page| source.size(page, upload.levels.start);
    (0..source.pages())
        .map(|page| gpu.texture(&TextureDesc { label, size: size(page), format, levels, target: false }))
        .collect()
}

/// One level of one page.
struct Job<'a> {
    source: &'a dyn TexelSource,
    upload: usize,
    page: usize,
    level: u32,
}

impl Job<'_> {
    fn size(&self) -> Extent {
        self.source.size(self.page, self.level)
    }

    fn bytes(&self) -> u64 {
        self.source.working_bytes(self.page, self.level)
    }

    fn run(&self) -> Result<(Bytes, Summary), Cause> {
        let texels = self.source.decode(self.page, self.level)?;
        let summary = Summary::of(self.size(), self.source.format(), &texels);
        Ok((texels, summary))
    }
}

fn decode(
    accountant: &Accountant,
    sources: &[Arc<dyn TexelSource>],
    needed: &[Upload],
    mut consume: impl FnMut(&Job<'_>, &[u8]) -> Result<(), Cause>,
) -> Result<Vec<Arc<Summary>>, Cause> {
    let mut jobs = Vec::new();
    for (index, upload) in needed.iter().enumerate() {
        let source = sources[upload.source as usize].as_ref();
        for page in 0..source.pages() {
            jobs.extend(upload.levels.clone().map(|level| Job { source, upload: index, page, level }));
        }
    }
    // Jobs of a size share a batch, so that no core waits long for another.
    jobs.sort_by_key(|job| std::cmp::Reverse(job.bytes()));

    let mut summaries = vec![Summary::default(); needed.len()];
    let mut rest = &jobs[..];
    while !rest.is_empty() {
        let mut bytes = 0;
        let fitting = rest.iter().take_while(|job| {
            bytes += job.bytes();
            bytes <= BATCH_BYTES
        });
        let batch;
        (batch, rest) = rest.split_at(fitting.count().max(1));
        let charge = |job: &Job<'_>| accountant.charge(Memory::Cpu, job.source.label(), job.bytes());
        let _charges = batch.iter().map(charge).collect::<Result<Vec<_>, _>>()?;
        let results: Vec<_> = batch.par_iter().with_max_len(1).map(Job::run).collect();
        for (job, result) in batch.iter().zip(results) {
            let (texels, summary) = result?;
            consume(job, &texels)?;
            summaries[job.upload].extend(summary);
        }
        batch
            .iter()
            .filter(|job| rest.iter().all(|later| later.upload != job.upload))
            .for_each(|job| job.source.close());
    }
    Ok(summaries.into_iter().map(Arc::new).collect())
}
