//! The review page, in a real browser.

use crate::scene::{CLASSIC, Print, classic};
use crate::support::{Folder, PHOTO, photo_of, with};

/// The page's cases, as the browser has built them after running `script`.
fn rendered(folder: &Folder, script: &str) -> String {
    folder.write("driven.html", format!("{}<script>{script}</script>", folder.text("report.html")));
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    let command = format!(
        "[ $(id -u) = 0 ] && root=--no-sandbox; chromium {flags} $root --user-data-dir=profile --dump-dom \"file://$PWD/driven.html\""
    );
    let page = folder.shell(&command).exits(0).stdout;
    page[page.find("<header>").unwrap()..page.find("</footer>").unwrap()].to_owned()
}

#[test]
fn cases_that_need_a_look_come_first_and_can_be_filtered() {
    let (folder, hostile) =
        (Folder::new(), "in/a</script><img src=x onerror=document.body.remove()>.jpg");
    folder.photo(hostile, &PHOTO);
    folder.photo("in/misprint.jpg", &photo_of(Print::of(with(classic(), "r1c2", 8))));
    folder.write("in/empty.jpg", "");
    // The second run draws its pictures for records that it did not make.
    folder.run("scan in --resume log.jsonl").exits(2);
    folder.run("scan in --resume log.jsonl --report report.html").exits(2);

    let page = rendered(&folder, "");
    let place = |text: &str| page.find(text).unwrap_or_else(|| panic!("{text} is not in {page}"));
    assert!(
        place("misprint.jpg") < place("the file is empty")
            && place("the file is empty") < place("&lt;/script&gt;&lt;img")
    );
    assert!(
        place("class=\"given conflict\" title=\"r1c2\"")
            < place(&format!("play/{}", CLASSIC.replace('.', "0")))
    );
    assert_eq!(page.matches("<img src=\"data:image/jpeg").count(), 2);

    let solved = rendered(&folder, "document.querySelector('nav').lastChild.click()");
    assert!(solved.matches("<article>").count() == 1 && !solved.contains("misprint"));
}

#[test]
fn five_thousand_cases_are_shown_a_screenful_at_a_time() {
    let folder = Folder::with_photo();
    let record = folder.run("scan photo.jpg --format json").stdout;
    folder.write(
        "log.jsonl",
        (1..5000).map(|n| record.replace("photo.jpg", &format!("{n}.jpg"))).collect::<String>(),
    );
    folder.run("scan photo.jpg --resume log.jsonl --report report.html").exits(0);
    let page = rendered(&folder, "document.getElementById('more').click()");
    assert!(page.contains("Solved (5000)") && page.contains("4900 left"));
    assert_eq!(page.matches("<article>").count(), 100);
}
