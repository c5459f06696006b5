//! From a document to a package.

mod geometry;
mod review;

use std::collections::BTreeMap;

use review::Review;

use crate::behavior::{Needs, Role};
use crate::check::{Place, rounded};
use crate::package::{self, Canvas, Clock, Image, Manifest, Provenance, Stats, Tables, validate};
use crate::project::{self, Document, PROJECT, Reading, entry_name};
use crate::{Bytes, Cause, Digest, Package, Registry, Result, limits};

/// A package, and the images that go beside it.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// It is incomplete if the document has gaps. Whether that is a refusal is for the caller to say.
    pub package: Package,
    /// The file of each image that it names, by [`Image::file_name`].
    pub images: BTreeMap<String, Bytes>,
}

/// Compiles an `.lpp`, which errors call `name`. The same file and registry always give the same bytes.
pub fn compile(name: &str, file: &[u8], registry: &Registry) -> Result<Compiled> {
    let Reading { document, project_hash, unknown_controls } = Reading::of(name, file)?;
    let Document { project, brushes, images: files } = &document;
    let describe = |(path, file): (&String, &Bytes)| {
        let source = path.rsplit(['/', '\\']).next().unwrap_or(path);
        Ok((path.clone(), Image::describe(&entry_name(name, path), source, file)?))
    };
    let images: BTreeMap<String, Image> = files.iter().map(describe).collect::<Result<_>>()?;

    let provenance = Provenance { lpp_sha256: Digest::of(file), source: PROJECT.into(), source_sha256: project_hash };
    let compiler = Compiler {
        manifest: empty_manifest(project, provenance, &images),
        tables: Tables::default(),
        review: Review::new(registry, brushes, unknown_controls),
        images: &images,
    };
    let package = compiler.run(&project.layers).map_err(|cause| cause.in_file(entry_name(name, PROJECT)))?;

    let named = images.iter().filter(|(_, image)| package.manifest().images().any(|named| named == *image));
    let images = named.map(|(path, image)| (image.file_name(), files[path].clone())).collect();
    Ok(Compiled { package, images })
}

fn empty_manifest(project: &project::Project, provenance: Provenance, images: &BTreeMap<String, Image>) -> Manifest {
    Manifest {
        alives: Vec::new(),
        canvas: Canvas { height: project.stage.height, width: project.stage.width },
        capabilities: Default::default(),
        clock: Clock::default(),
        complete: true,
        format: Manifest::FORMAT.into(),
        id: project.id.clone(),
        layers: Vec::new(),
        photo: project.stage.photo.as_ref().map(|path| images[path].clone()),
        provenance,
        refusals: Vec::new(),
        stats: Stats { marks: 0, strokes: 0 },
        strokes: Vec::new(),
        version: Manifest::VERSION,
        warps: Vec::new(),
    }
}

/// Each part is validated as it is added, so that a fault is reported by its place in the project.
struct Compiler<'a> {
    manifest: Manifest,
    tables: Tables,
    review: Review<'a>,
    images: &'a BTreeMap<String, Image>,
}

impl<'a> Compiler<'a> {
    fn run(mut self, layers: &'a [project::Layer]) -> Result<Package, Cause> {
        for (index, layer) in layers.iter().enumerate() {
            self.layer(index, layer).at(format_args!("layers[{index}]"))?;
        }
        let Self { mut manifest, tables, review, .. } = self;
        manifest.refusals = review.into_gaps();
        manifest.complete = manifest.refusals.is_empty();
        manifest.stats = Stats { marks: tables.floats.len(), strokes: manifest.strokes.len() };
        manifest.capabilities = manifest.needed_capabilities();
        Package::assemble(manifest, &tables)
    }

    fn layer(&mut self, index: usize, layer: &'a project::Layer) -> Result<(), Cause> {
        let project::Layer { visible, blend_mode, .. } = *layer;
        let [opacity, time_offset_ms, time_scale] =
            [layer.opacity, layer.time_offset_ms, layer.time_scale].map(rounded);
        self.manifest.layers.push(package::Layer { blend_mode, opacity, time_offset_ms, time_scale, visible });
        layer.alive.iter().try_for_each(|alive| self.alive(index, alive).at("alive"))?;
        for (number, warp) in layer.warps.iter().enumerate() {
            self.warp(index, warp).at(format_args!("warps[{number}]"))?;
        }
        for (number, stroke) in layer.strokes.iter().enumerate().filter(|(_, stroke)| !stroke.marks.is_empty()) {
            self.stroke(index, stroke).at(format_args!("strokes[{number}]"))?;
        }
        Ok(())
    }

    fn stroke(&mut self, layer: usize, stroke: &'a project::Stroke) -> Result<(), Cause> {
        let Some((behavior, params)) = self.review.resolve(&stroke.brush, Role::Mark)? else { return Ok(()) };
        let (schema, index) = (behavior.schema(), self.manifest.strokes.len());
        let first = self.tables.floats.len();
        self.tables.push_marks(index, &stroke.marks);
        let (floats, bytes) = (&self.tables.floats[first..], &self.tables.bytes[first..]);
        validate::marks(index, package::Columns { floats, bytes, paths: &[] })?;
        if schema.needs == Needs::Path {
            self.tables.push_path(geometry::path(stroke)?);
        }
        let compiled = package::Stroke {
            behavior: schema.name.into(),
            behavior_version: schema.version,
            center: (schema.needs == Needs::Center).then(|| geometry::center(stroke)),
            count: stroke.marks.len() as u32,
            layer,
            links: Some(rounded(stroke.links)).filter(|&distance| distance != 0.0),
            params,
            seed: rounded(stroke.seed),
        };
        validate::stroke(&self.manifest, &compiled).map(|()| self.manifest.strokes.push(compiled))
    }

    fn warp(&mut self, layer: usize, warp: &'a project::Warp) -> Result<(), Cause> {
        let Some((behavior, params)) = self.review.resolve(&warp.brush, Role::Warp)? else { return Ok(()) };
        let (behavior, behavior_version) = (behavior.schema().name.into(), behavior.schema().version);
        let compiled = package::Warp { behavior, behavior_version, layer, mask: warp.mask.clone(), params };
        validate::warp(&self.manifest, &compiled).map(|()| self.manifest.warps.push(compiled))
    }

    fn alive(&mut self, layer: usize, alive: &'a project::Alive) -> Result<(), Cause> {
        let Some((behavior, params)) = self.review.resolve(&alive.brush, Role::Alive)? else { return Ok(()) };
        let (smallest, largest) = limits::ALIVE_SCALE.into_inner();
        self.manifest.alives.push(package::Alive {
            behavior: behavior.schema().name.into(),
            behavior_version: behavior.schema().version,
            center: geometry::pivot(alive.mask.as_ref(), self.manifest.canvas)?,
            image: self.images[&alive.image].clone(),
            layer,
            params,
            scale: alive.object_scale.map(|scale| rounded(scale.clamp(smallest, largest))),
        });
        Ok(())
    }
}
