//! The one loader of assets: by name and type, from the game's folder or else built in.

use std::{
    any::{Any, TypeId},
    borrow::Cow,
    collections::{BTreeSet, HashMap},
    fs,
    path::{Component, Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, Weak,
        atomic::{AtomicBool, Ordering},
    },
};

use ledge_format::{Place, ReadError, art::Tileset, text};
use serde::de::DeserializeOwned;

use crate::{FileError, files::read_bytes, project::resolved};

#[derive(rust_embed::Embed)]
#[folder = "../../assets"]
struct BuiltIn;

/// Something that is made from one file.
pub trait Asset: Sized + Send + Sync + 'static {
    /// Makes it from the file's bytes.
    fn decode(bytes: &[u8]) -> Result<Self, AssetFault>;
}

/// Why bytes do not make an asset. The loader adds the file's name.
#[derive(Clone, Debug)]
pub struct AssetFault {
    place: Option<Place>,
    cause: String,
}

impl AssetFault {
    /// A fault of the file as a whole.
    pub fn new(cause: impl ToString) -> Self {
        Self { place: None, cause: cause.to_string() }
    }
}

impl std::fmt::Display for AssetFault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.cause)
    }
}

impl From<ReadError> for AssetFault {
    fn from(error: ReadError) -> Self {
        Self { place: Some(error.place), cause: error.cause }
    }
}

/// Decodes a RON asset into a serde type.
pub fn decode_ron<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, AssetFault> {
    Ok(text::read_serde(&text::decode(bytes)?)?)
}

/// Plain text, such as a shader.
impl Asset for String {
    fn decode(bytes: &[u8]) -> Result<Self, AssetFault> {
        Ok(text::decode(bytes)?.into_owned())
    }
}

impl Asset for Tileset {
    fn decode(bytes: &[u8]) -> Result<Self, AssetFault> {
        Ok(text::read_record(&text::decode(bytes)?)?)
    }
}

type Shared = Arc<dyn Any + Send + Sync>;

#[derive(Default)]
struct Entry {
    /// The last version that could be decoded.
    value: Option<Shared>,
    problem: Option<FileError>,
    /// Whether the file has been read since it last changed.
    fresh: bool,
    /// Whether its absence is a problem.
    required: bool,
    exists: bool,
    /// Whether its problem showed in use, rather than in reading.
    reported: bool,
    /// Held while it is read, so that another thread waits for the new version and does not take the old one.
    reading: Arc<Mutex<()>>,
}

/// The files and folders that one piece of work has looked at, and whether any has changed since.
#[derive(Default)]
struct Sources {
    names: Mutex<BTreeSet<String>>,
    have_changed: AtomicBool,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct Cache {
    entries: HashMap<String, HashMap<TypeId, Entry>>,
    revision: u64,
    watched: Vec<Weak<Sources>>,
}

/// A game's assets. Clones share one cache, on any thread.
///
/// A name is a path with `/`, such as `"themes/cave/solid.png"`. Each is read once, until
/// [`Assets::files_changed`] names it. Whoever keeps something made from an asset, such as a texture,
/// asks again when [`Assets::revision`] moves, or makes it from [`Assets::watched`] ones.
#[derive(Clone, Default)]
pub struct Assets {
    folder: Option<Arc<Path>>,
    cache: Arc<Mutex<Cache>>,
    /// Files that stand in the folder's place, by name.
    unwritten: Arc<HashMap<String, Arc<[u8]>>>,
    sources: Option<Arc<Sources>>,
}

impl Assets {
    /// The built-in assets alone.
    pub fn built_in() -> Self {
        Self::default()
    }

    /// The files of `folder`, each replacing the built-in one of its name.
    pub fn over(folder: PathBuf) -> Self {
        Self { folder: Some(resolved(&folder).into()), ..Self::default() }
    }

    /// What the assets of `folder` would be if these files, by name, were written there.
    pub fn with_unwritten(folder: PathBuf, files: HashMap<String, Arc<[u8]>>) -> Self {
        Self { unwritten: files.into(), ..Self::over(folder) }
    }

    /// The folders that assets lie in: those of the built-in ones, and those that the editor makes.
    pub(crate) fn usual_folders() -> impl Iterator<Item = String> {
        Self::built_in().list("").into_iter().chain(["tilesets", "props", "icons", "stamps"].map(String::from))
    }

    /// The game's own folder of assets, which need not exist.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        locked(&self.cache)
    }

    /// The same assets, which note what is asked of them and of their clones, to tell when that
    /// [has changed](Self::have_changed).
    #[must_use]
    pub fn watched(&self) -> Self {
        let (sources, watched) = (Arc::default(), &mut self.cache().watched);
        if watched.len() == watched.capacity() {
            watched.retain(|sources| sources.strong_count() > 0);
        }
        watched.push(Arc::downgrade(&sources));
        Self { sources: Some(sources), ..self.clone() }
    }

    /// Whether a file or folder that these [watched](Self::watched) assets were asked about has changed since.
    pub fn have_changed(&self) -> bool {
        self.sources.as_ref().is_some_and(|sources| sources.have_changed.load(Ordering::Relaxed))
    }

    fn note(&self, name: &str) {
        self.sources.iter().for_each(|sources| _ = locked(&sources.names).insert(name.to_owned()));
    }

    fn with_entry<T: Asset, R>(&self, name: &str, visit: impl FnOnce(&mut Entry) -> R) -> R {
        visit(self.cache().entries.entry(name.to_owned()).or_default().entry(TypeId::of::<T>()).or_default())
    }

    /// An asset that must exist. If it is missing or broken, that is listed among the
    /// [problems](Self::problems), and this gives its last good version or else the built-in one.
    /// With neither, the caller shows a stand-in.
    pub fn get<T: Asset>(&self, name: &str) -> Option<Arc<T>> {
        self.with_entry::<T, _>(name, |entry| entry.required = true);
        self.find(name)
    }

    /// An asset that may be left out, such as a normal map. Only a broken one is a problem.
    pub fn find<T: Asset>(&self, name: &str) -> Option<Arc<T>> {
        self.note(name);
        let reading = self.with_entry::<T, _>(name, |entry| entry.reading.clone());
        let _turn = locked(&reading);
        if !self.with_entry::<T, _>(name, |entry| std::mem::replace(&mut entry.fresh, true)) {
            // Decoding can be slow, so other threads keep the cache meanwhile.
            let loaded = self.load::<T>(name);
            let needs_stand_in = loaded.is_err() && self.with_entry::<T, _>(name, |entry| entry.value.is_none());
            let built_in = needs_stand_in.then(|| T::decode(&BuiltIn::get(name)?.data).ok()).flatten();
            self.with_entry::<T, _>(name, |entry| {
                entry.update(loaded, built_in, || self.error(name, "there is no such file"))
            });
        }
        self.with_entry::<T, _>(name, |entry| entry.value.clone())?.downcast().ok()
    }

    /// Reads an asset afresh. `None` means that no file has that name.
    fn load<T: Asset>(&self, name: &str) -> Result<Option<T>, FileError> {
        let bytes = match self.own_file(name)? {
            _ if let Some(bytes) = self.unwritten.get(name) => Some(Cow::Borrowed(&**bytes)),
            Some(path) => Some(Cow::Owned(read_bytes(&path)?)),
            None => BuiltIn::get(name).map(|file| file.data),
        };
        let decode = |bytes: Cow<'_, [u8]>| {
            T::decode(&bytes).map_err(|fault| FileError { place: fault.place, ..self.error(name, fault.cause) })
        };
        bytes.map(decode).transpose()
    }

    /// The game's own file of that name. A level from a stranger must not reach beyond its game.
    fn own_file(&self, name: &str) -> Result<Option<PathBuf>, FileError> {
        self.note(name);
        let escapes = || FileError::new(Path::new(name), "an asset must lie within the game's assets");
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(escapes());
        }
        let Some(folder) = &self.folder else { return Ok(None) };
        match dunce::canonicalize(folder.join(name)) {
            Ok(path) if !path.starts_with(folder) => Err(escapes()),
            Ok(path) => Ok(path.is_file().then_some(path)),
            Err(_) => Ok(None),
        }
    }

    fn error(&self, name: &str, cause: impl ToString) -> FileError {
        FileError::new(&self.folder().unwrap_or(Path::new("assets")).join(name), cause)
    }

    /// Whether the game has its own file of that name.
    pub fn is_own(&self, name: &str) -> bool {
        matches!(self.own_file(name), Ok(Some(_)))
    }

    /// Whether there is a file of that name, without reading it.
    pub fn exists(&self, name: &str) -> bool {
        self.is_own(name) || BuiltIn::get(name).is_some()
    }

    /// The names of the files and folders directly within `folder`, built in or the game's own.
    pub fn list(&self, folder: &str) -> BTreeSet<String> {
        self.note(folder);
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let built_in =
            BuiltIn::iter().filter_map(|name| Some(name.strip_prefix(&prefix)?.split('/').next()?.to_owned()));
        let own = self.folder().and_then(|root| fs::read_dir(root.join(folder)).ok()).into_iter().flatten();
        built_in
            .chain(own.filter_map(|entry| entry.ok()?.file_name().into_string().ok()))
            .filter(|name| !name.starts_with('.'))
            .collect()
    }

    /// Reports a fault that only showed in use, such as a shader that does not compile. It stands
    /// until the file changes.
    pub fn report<T: Asset>(&self, name: &str, cause: impl ToString) {
        let problem = self.error(name, cause);
        self.with_entry::<T, _>(name, |entry| (entry.problem, entry.reported) = (Some(problem), true));
    }

    /// Takes back what was [reported](Self::report), when the fault was mended in another file.
    pub fn withdraw<T: Asset>(&self, name: &str) {
        self.with_entry::<T, _>(name, |entry| entry.problem.take_if(|_| std::mem::take(&mut entry.reported)));
    }

    /// What is wrong with the assets that have been asked for, in the order of their names.
    pub fn problems(&self) -> Vec<FileError> {
        let cache = self.cache();
        let entries = cache.entries.values().flat_map(HashMap::values);
        let standing = entries.filter(|entry| entry.fresh && (entry.exists || entry.required));
        let mut problems: Vec<_> = standing.filter_map(|entry| entry.problem.clone()).collect();
        problems.sort_by(|a, b| a.path.cmp(&b.path));
        problems.dedup();
        problems
    }

    /// Has the assets at or under these paths read again when next asked for. Returns whether any
    /// path lay among the assets.
    pub fn files_changed(&self, paths: &[PathBuf]) -> bool {
        let Some(folder) = &self.folder else { return false };
        let changed: Vec<_> = paths.iter().filter_map(|path| path.strip_prefix(folder).ok()).collect();
        let mut cache = self.cache();
        let is_touched = |name: &String| {
            let name = Path::new(name.trim_start_matches("./"));
            changed.iter().any(|path| name.starts_with(path) || path.starts_with(name))
        };
        for (_, entries) in cache.entries.iter_mut().filter(|(name, _)| is_touched(name)) {
            entries.values_mut().for_each(|entry| entry.fresh = false);
        }
        for sources in cache.watched.iter().filter_map(Weak::upgrade) {
            sources.have_changed.fetch_or(locked(&sources.names).iter().any(is_touched), Ordering::Relaxed);
        }
        cache.revision += u64::from(!changed.is_empty());
        !changed.is_empty()
    }

    /// A number that moves whenever an asset may have changed.
    pub fn revision(&self) -> u64 {
        self.cache().revision
    }
}

impl Entry {
    fn update<T: Asset>(
        &mut self,
        loaded: Result<Option<T>, FileError>,
        built_in: Option<T>,
        missing: impl FnOnce() -> FileError,
    ) {
        let share = |asset: T| Arc::new(asset) as Shared;
        (self.exists, self.reported) = (!matches!(loaded, Ok(None)), false);
        (self.value, self.problem) = match loaded {
            Ok(Some(asset)) => (Some(share(asset)), None),
            Ok(None) => (self.value.take().filter(|_| self.required), Some(missing())),
            Err(problem) => (self.value.take().or(built_in.map(share)), Some(problem)),
        };
    }
}
