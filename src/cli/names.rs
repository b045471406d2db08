//! Finds the picture that another program's name stands for.
//!
//! That program may have been given the picture by a longer or a shorter path, on Windows, and
//! may have dropped the name's ending or replaced it with its own.

use std::collections::HashMap;

use super::failure::Failure;

pub struct Names {
    names: Vec<String>,
    /// The names, with and without their endings.
    whole: HashMap<String, Vec<usize>>,
    /// The same without their first folders.
    tails: HashMap<String, Vec<usize>>,
}

impl Names {
    pub fn new(names: impl IntoIterator<Item = String>) -> Self {
        let names: Vec<String> = names.into_iter().map(|name| name.replace('\\', "/")).collect();
        let (mut whole, mut shorter) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (index, name) in names.iter().enumerate() {
            for form in forms(name) {
                whole.entry(form.to_owned()).or_default().push(index);
                for tail in tails(form).skip(1) {
                    shorter.entry(tail.to_owned()).or_default().push(index);
                }
            }
        }
        Self { names, whole, tails: shorter }
    }

    /// Its place among the names. Fails if it could be either of two.
    pub fn find(&self, name: &str) -> Result<Option<usize>, Failure> {
        let name = name.replace('\\', "/");
        let matching = |form: &str| {
            tails(form).find_map(|tail| self.whole.get(tail)).or_else(|| self.tails.get(form))
        };
        let found = forms(&name).find_map(matching);
        match found.map_or(&[][..], Vec::as_slice) {
            &[first, second, ..] if self.names[first] != self.names[second] => {
                let (first, second) = (&self.names[first], &self.names[second]);
                Err(Failure::usage(format!("{name} could be {first} or {second}")))
            }
            found => Ok(found.first().copied()),
        }
    }
}

/// The name, and then the name without its ending.
fn forms(name: &str) -> impl Iterator<Item = &str> {
    let stem = name.rsplit_once('.').filter(|(_, ending)| !ending.contains('/'));
    std::iter::once(name).chain(stem.map(|(stem, _)| stem))
}

/// Longest first.
fn tails(name: &str) -> impl Iterator<Item = &str> {
    std::iter::once(name).chain(name.match_indices('/').map(|(at, _)| &name[at + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_however_it_is_cut_but_never_guessed() {
        let names = Names::new(["a.jpg", "x/b.png", "x/c.jpg", "y/c.jpg"].map(String::from));
        for (name, found) in [
            ("C:\\set\\a.jpg", Some(0)),
            ("a", Some(0)),
            ("ocr/a.jpg.txt", Some(0)),
            ("b.txt", Some(1)),
            ("ocr/y/c.txt", Some(3)),
            ("z/b.png", None),
        ] {
            assert_eq!(names.find(name).unwrap(), found, "{name}");
        }
        assert_eq!(names.find("c").unwrap_err().message, "c could be x/c.jpg or y/c.jpg");
    }
}
