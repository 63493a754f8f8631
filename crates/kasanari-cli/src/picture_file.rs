//! Saving the picture whole or not at all.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use kasanari_scene::Picture;
use tempfile::NamedTempFile;

pub struct PictureFile {
    /// With links followed, so that the file is replaced and not the link to it.
    path: PathBuf,
}

impl PictureFile {
    /// Fails now if saving would, so that no long check is wasted.
    pub fn new(path: &Path, input: &Path) -> Result<Self, String> {
        let file = Self { path: path.canonicalize().unwrap_or_else(|_| path.to_owned()) };
        if path == Path::new("-") {
            Err(file.fault("standard output is for the pairs; give --svg a file's name"))
        } else if input.canonicalize().is_ok_and(|input| input == file.path) {
            Err(file.fault("it is the input file"))
        } else if file.path.is_dir() {
            Err(file.fault("it is a folder"))
        } else if !file.is_stream()
            && let Err(error) = file.draft()
        {
            // The error itself would name the draft.
            let cause =
                if error.kind() == io::ErrorKind::NotFound { "no such folder" } else { &error.kind().to_string() };
            Err(file.fault(cause))
        } else {
            Ok(file)
        }
    }

    pub fn save(&self, picture: &Picture) -> Result<(), String> {
        self.write(picture).map_err(|error| self.fault(error))
    }

    fn write(&self, picture: &Picture) -> io::Result<()> {
        if self.is_stream() {
            return picture.write(File::create(&self.path)?);
        }
        let draft = self.draft()?;
        picture.write(draft.as_file())?;
        if let Ok(old) = fs::metadata(&self.path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(&self.path).map(drop).map_err(io::Error::from)
    }

    /// A pipe or a device is written to, not replaced.
    fn is_stream(&self) -> bool {
        self.path.exists() && !self.path.is_file()
    }

    /// A file beside the picture, which is removed unless it takes the picture's place.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        tempfile::Builder::new().prefix(".kasanari-").make_in(folder, |path| File::create_new(path))
    }

    fn fault(&self, cause: impl std::fmt::Display) -> String {
        format!("cannot write the picture {}: {cause}", self.path.display())
    }
}
