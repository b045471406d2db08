//! Links from the page to the pictures.

use std::path::{Component, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::cli::files::{self, resolved};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b':');

/// Relative, so that the page and the pictures can be moved or shared together.
pub fn relative(report: &Path, source: &Path, page: Option<usize>) -> String {
    let way = files::relative(&resolved(files::folder_of(report)), &resolved(source));
    let mut link = if way.is_absolute() { "file://" } else { "." }.to_owned();
    for part in way.components().filter(|part| *part != Component::RootDir) {
        link.push('/');
        link.extend(percent_encode(part.as_os_str().as_encoded_bytes(), RESERVED));
    }
    link + &page.map(|page| format!("#page={page}")).unwrap_or_default()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn any_name_makes_a_path_and_nothing_else() {
        let link = |source: &str| relative(Path::new("/a/out/r.html"), Path::new(source), Some(3));
        assert_eq!(link("/a/in/no. 1#?%.pdf"), "./../in/no.%201%23%3F%25.pdf#page=3");
        assert_eq!(link("/a/out/javascript:x"), "./javascript:x#page=3");
    }
}
