//! Picture and document formats, as other programs write them.

use image::{DynamicImage, metadata::Orientation};
use serde_json::json;
use sudolens::puzzle::Grid;
use sudolens::{InputError, Picture};
use tiff::encoder::{TiffEncoder, colortype::RGB8};
use tiff::tags::Tag;

use crate::scene::{CLASSIC, Page, Print, classic, jpeg, puzzle};
use crate::support::{Folder, PHOTO, blue_pixels, column};

/// Each file's name, and the command that makes it from `photo.jpg` or the 1-bit `page.png`.
const CONVERSIONS: &[(&str, &str)] = &[
    ("progressive.jpg", "convert photo.jpg -interlace JPEG"),
    ("cmyk.jpg", "convert photo.jpg -colorspace CMYK"),
    ("grey.jpg", "convert photo.jpg -colorspace Gray"),
    ("440.jpg", "convert photo.jpg -sampling-factor 1x2"),
    ("411.jpg", "convert photo.jpg -sampling-factor 4x1"),
    ("deep.png", "convert photo.jpg -depth 16 -define png:bit-depth=16"),
    ("palette.png", "convert photo.jpg -colors 64"),
    ("clear.png", "convert page.png -negate -background black -alpha shape"),
    ("a.webp", "convert photo.jpg"),
    ("a.bmp", "convert photo.jpg"),
    ("a.gif", "convert photo.jpg"),
    ("a.heic", "heif-enc photo.jpg -o"),
    ("lzw.tif", "convert photo.jpg -compress LZW"),
    ("deep.tif", "convert photo.jpg -depth 16 -compress Zip"),
    ("jpeg.tif", "convert photo.jpg -compress JPEG"),
    ("ycbcr.tif", "tiffcp -c jpeg -r 16 lzw.tif"),
    ("planar.tif", "tiffcp -p separate lzw.tif"),
    ("reversed.tif", "tiffcp -f lsb2msb lzw.tif"),
    ("reversed-packed.tif", "tiffcp -8 -B -f lsb2msb -c packbits lzw.tif"),
    ("cmyk.tif", "convert photo.jpg -colorspace CMYK -compress LZW"),
    ("palette.tif", "convert photo.jpg -type Palette -compress LZW"),
    ("bits.tif", "convert page.png -depth 1 -compress RLE -define quantum:polarity=min-is-white"),
    ("g3.tif", "tiffcp -c g3 bits.tif"),
    ("g3-2d.tif", "tiffcp -c g3:2d:fill -f lsb2msb -r 64 bits.tif"),
    ("g4.tif", "tiffcp -c g4 bits.tif"),
];

fn converted() -> Folder {
    let (folder, mut page) = (Folder::with_photo(), Page::blank([255; 3]));
    page.print(&Print::of(classic()));
    page.0.save(folder.path("page.png")).unwrap();
    folder.shell("convert page.png -threshold 70% page.png").exits(0);
    for (name, command) in CONVERSIONS {
        folder.shell(&format!("{command} {name}")).exits(0);
    }
    folder
}

#[test]
fn every_format_is_read_by_content_and_none_when_cut_short() {
    let folder = converted();
    for name in CONVERSIONS.iter().map(|(name, _)| *name).chain(["photo.jpg"]) {
        let bytes = folder.read(name);
        folder.write("misnamed.txt", &bytes);
        let whole = folder.run("scan misnamed.txt --format line");
        assert!(whole.stdout.starts_with(CLASSIC), "{name}: {whole:?}");
        for kept in [bytes.len() / 3, bytes.len() * 19 / 20] {
            let cut = folder.pipe("scan - --format json", &bytes[..kept]).record();
            assert_eq!(cut["error"]["code"], "corrupt_file", "{name} at {kept}");
        }
    }
}

#[test]
fn damaged_files_cost_one_record_each() {
    let (folder, mut rng) = (converted(), fastrand::Rng::with_seed(4));
    for (index, (name, _)) in CONVERSIONS.iter().cycle().take(6 * CONVERSIONS.len()).enumerate() {
        let mut bytes = folder.read(name);
        let length = bytes.len();
        (0..12).for_each(|_| bytes[rng.usize(40..length)] = rng.u8(..));
        folder.write(format!("damaged/{index}-{name}"), bytes);
    }
    assert_eq!(
        folder.run("scan damaged --format json").exits(2).records().len(),
        6 * CONVERSIONS.len()
    );
}

#[test]
fn exif_rotation_moves_the_corners_and_the_overlay() {
    let folder = Folder::with_photo();
    let corner = |name: &str| {
        let record = folder.run(&format!("scan {name} --format json -o out.png")).exits(0).record();
        assert_eq!(
            [&record["width"], &record["height"], &record["grids"][0]["mirrored"]],
            [&json!(640), &json!(480), &json!(false)]
        );
        assert!(
            folder.image("out.png").width() == 640 && blue_pixels(&folder.image("out.png")) > 1000
        );
        [0, 1].map(|axis| record["grids"][0]["corners"][1][axis].as_f64().unwrap())
    };
    let upright = corner("photo.jpg");
    for (tag, inverse) in [(2, 2), (3, 3), (4, 4), (5, 5), (6, 8), (7, 7), (8, 6)] {
        let mut stored = DynamicImage::from(PHOTO.clone());
        stored.apply_orientation(Orientation::from_exif(inverse).unwrap());
        let bytes = jpeg(&stored.into_rgb8(), 85);
        let exif = [
            &b"\xff\xe1\0\x22Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..],
            &[tag],
            &[0; 7],
        ]
        .concat();
        folder.write("turned.jpg", [&bytes[..2], &exif, &bytes[2..]].concat());
        let [x, y] = corner("turned.jpg");
        assert!((x - upright[0]).hypot(y - upright[1]) < 2.0, "tag {tag}");
    }
}

#[test]
fn a_bad_file_gets_one_line_with_its_name_and_the_cause() {
    let folder = Folder::with_photo();
    let mut huge = folder.read("photo.jpg");
    let frame = memchr::memmem::find(&huge, b"\xff\xc0").unwrap();
    huge[frame + 5..frame + 9].copy_from_slice(b"\x80\0\x80\0");
    folder.write("huge.jpg", huge);
    folder.write("empty.jpg", "");
    folder.write("words.jpg", "hello");
    folder.write("new.avif", b"\0\0\0\x1cftypavif\0\0\0\0avifmif1miaf");
    std::fs::File::create(folder.path("vast.png")).unwrap().set_len(3 << 30).unwrap();
    for (name, code, cause) in [
        ("gone.jpg", "not_found", "no such file"),
        ("empty.jpg", "empty_file", "empty"),
        ("words.jpg", "unsupported_format", "not a JPEG"),
        ("new.avif", "unsupported_format", "AVIF files cannot be read; convert"),
        ("huge.jpg", "too_large", "32768×32768"),
        ("vast.png", "too_large", "2 GiB"),
    ] {
        let run = folder
            .run(&format!("scan {name} --format json"))
            .exits(2)
            .complains(name)
            .complains(cause);
        assert_eq!((run.stderr.lines().count(), &run.record()["error"]["code"]), (1, &json!(code)));
    }
}

/// The lines and digits of these puzzles, one above the other.
fn drawing(puzzles: &[Grid], digit_text: fn(u8) -> String) -> String {
    let mut drawing = String::new();
    for (grid, top) in puzzles.iter().zip([780, 400]) {
        for line in 0..10 {
            let (x, y, width) =
                (150 + 32 * line, top - 32 * line, if line % 3 == 0 { 2.0 } else { 0.5 });
            drawing +=
                &format!("{width} w {x} {top} m {x} {} l S 150 {y} m 438 {y} l S\n", top - 288);
        }
        for (cell, digit) in grid.filled() {
            let (x, y) =
                (128 + 32 * i32::from(cell.column()), top + 8 - 32 * i32::from(cell.row()));
            drawing += &format!("BT /F 22 Tf {x} {y} Td {} Tj ET\n", digit_text(digit.get()));
        }
    }
    drawing
}

fn ascii(digit: u8) -> String {
    format!("({digit})")
}

fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    [format!("<<{entries}/Length {}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"]
        .concat()
}

fn jpeg_image(data: &[u8]) -> Vec<u8> {
    stream(
        "/Subtype/Image/Width 640/Height 480/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode",
        data,
    )
}

const HELVETICA: &str = "/Subtype/Type1/BaseFont/Helvetica";
const SCANNED_PAGE: &str = "560 0 0 420 20 200 cm /I Do";

/// Two pages, which may use the font `/F` and the image `/I`.
fn pdf(contents: [&str; 2], font: &str, image: Vec<u8>, annotations: &str) -> Vec<u8> {
    let page = |contents: u8| {
        format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {contents} 0 R/Annots[{annotations}]/Resources<</Font<</F<</Type/Font{font}>>>>/XObject<</I 7 0 R>>>>>>"
        )
    };
    let objects = [
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        b"<</Type/Pages/Kids[3 0 R 4 0 R]/Count 2>>".to_vec(),
        page(5).into(),
        page(6).into(),
        stream("", contents[0].as_bytes()),
        stream("", contents[1].as_bytes()),
        image,
    ];
    let (mut file, mut table) =
        (b"%PDF-1.4\n".to_vec(), String::from("xref\n0 8\n0000000000 65535 f \n"));
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    file.extend(
        format!("{table}trailer\n<</Size 8/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len())
            .bytes(),
    );
    file
}

#[test]
fn a_pdf_and_a_tiff_give_a_record_a_page() {
    let (folder, puzzles) = (Folder::with_photo(), [puzzle(1, 30), puzzle(2, 30)]);
    let photo = jpeg_image(&jpeg(&PHOTO, 85));
    folder.write("book.pdf", pdf([&drawing(&puzzles, ascii), SCANNED_PAGE], HELVETICA, photo, ""));
    folder.shell("convert photo.jpg -size 300x300 xc:white -compress LZW pages.tif").exits(0);
    let records =
        folder.run("scan book.pdf pages.tif --format json --out-dir out").exits(1).records();
    assert_eq!(
        records.iter().map(|record| record["page"].as_u64().unwrap()).collect::<Vec<_>>(),
        [1, 2, 1, 2]
    );
    assert_eq!(
        column(&records, "/grids/0/givens"),
        [&puzzles[0].to_string(), CLASSIC, CLASSIC, ""]
    );
    assert_eq!(records[0]["grids"][1]["givens"], puzzles[1].to_string());
    assert!(folder.path("out/book.pdf.page-2.overlay.jpg").exists());
    folder.run("scan book.pdf --format line").says("\tbook.pdf\t2\n");
    folder.run("scan book.pdf -o out.png").exits(2).complains("--out-dir");
    folder.pipe("scan -", &folder.read("book.pdf")[..20_000]).exits(2).complains("cut short");
}

/// The photo, said to be arithmetic-coded.
#[test]
fn one_picture_is_never_taken_from_several_pages() {
    let tiff = |pages: usize| {
        let mut file = std::io::Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::new(&mut file).unwrap();
        (0..pages).for_each(|_| encoder.write_image::<RGB8>(2, 1, &[0; 6]).unwrap());
        Picture::from_bytes(&file.into_inner())
    };
    assert_eq!(tiff(1).unwrap().dimensions(), (2, 1));
    assert!(matches!(tiff(2), Err(InputError::SeveralPages(2))));
    assert!(matches!(Picture::from_bytes(b""), Err(InputError::Empty)));
}

fn arithmetic_jpeg() -> Vec<u8> {
    let mut bytes = jpeg(&PHOTO, 85);
    let frame = memchr::memmem::find(&bytes, b"\xff\xc0").unwrap();
    bytes[frame + 1] = 0xc9;
    bytes
}

#[test]
fn a_whole_file_that_cannot_be_decoded_is_not_called_damaged() {
    let folder = Folder::with_photo();
    folder.write("arithmetic.jpg", arithmetic_jpeg());
    let run = folder.run("scan arithmetic.jpg --format json").complains("convert it to");
    assert_eq!(run.record()["error"]["code"], "unsupported_format");
    for flags in ["-p chroma=444", "-p chroma=422", "-L -p chroma=444"] {
        folder.shell(&format!("heif-enc {flags} photo.jpg -o a.heic")).exits(0);
        let record = folder.run("scan a.heic --format json").record();
        let is_read = record["grids"][0]["givens"] == CLASSIC;
        assert!(is_read || record["error"]["code"] == "unsupported_format", "{record}");
    }
}

#[test]
fn what_a_pdf_page_lacks_is_named_unless_it_is_only_a_logo() {
    let folder = Folder::new();
    let scan = |file: Vec<u8>| folder.pipe("scan - --format json", file).exits(2).records();
    let (image, lines) = (|| jpeg_image(&arithmetic_jpeg()), drawing(&[Grid::EMPTY], ascii));
    let with_logo = drawing(&[classic()], ascii) + "40 0 0 30 20 20 cm /I Do";
    let pages = scan(pdf([&with_logo, SCANNED_PAGE], HELVETICA, image(), ""));
    assert_eq!(pages[0]["grids"][0]["givens"], CLASSIC);

    let field = "<</Subtype/Widget/FT/Tx/Rect[150 750 180 780]/V(5)>>";
    let form = scan(pdf([&lines, ""], HELVETICA, image(), &field.repeat(30)));

    let japanese = "/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-H/DescendantFonts[<<\
                    /Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/FontDescriptor<</Flags 4>>\
                    /CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>>]";
    let wide = drawing(&[classic()], |digit| format!("<FF1{digit}>"));
    let unembedded = scan(pdf([&wide, &lines], japanese, image(), ""));
    assert_eq!(unembedded[1]["status"], "no_grid");

    for (record, cause) in [(&pages[1], "arithmetic"), (&form[0], "form"), (&unembedded[0], "font")]
    {
        assert_eq!(record["error"]["code"], "unsupported_format");
        assert!(record["error"]["message"].as_str().unwrap().contains(cause), "{record}");
    }
}

#[test]
fn a_puzzle_is_not_called_unplayed_when_its_entries_are_undrawn_fields() {
    let page = drawing(&[classic()], ascii);
    let status = |field: &str| {
        let (field, empty) = (format!("<</Subtype/Widget/FT/Tx{field}>>"), b"BT () Tj ET");
        let file =
            pdf([&page, ""], HELVETICA, stream("/Subtype/Form/BBox[0 0 9 9]", empty), &field);
        let record = Folder::new().pipe("scan - --page 1 --format json", file).record();
        (record["status"].clone(), record["grids"].as_array().unwrap().len())
    };
    assert_eq!(status("/Rect[214 748 246 780]/V(4)"), (json!("error"), 0));
    assert_eq!(status("/Rect[214 748 246 780]/V(4)/AP<</N 7 0 R>>"), (json!("error"), 0));
    assert_eq!(status("/Rect[214 748 246 780]/V()"), (json!("ok"), 1));
    assert_eq!(status("/Rect[150 800 400 820]/V(My name)"), (json!("ok"), 1));
}

#[test]
fn a_grid_has_the_caption_that_is_printed_with_it_visibly_or_not() {
    let words =
        |y: i32, size: i32, text: &str| format!("BT /F {size} Tf 150 {y} Td {text} TJ ET\n");
    let grids = drawing(&[classic(); 2], ascii);
    let above = words(812, 20, "[(Chapter 3)]")
        + &words(788, 11, "[(Puzzle 101 - M)30(edium)]")
        + &words(408, 11, "[(Puzzle)-300(102)]")
        + &words(40, 11, "[(page 7)]");
    let hidden_below = format!("3 Tr {}", words(476, 11, "[(No. 5)]"));
    let file = pdf([&(grids.clone() + &above), &(grids + &hidden_below)], HELVETICA, vec![], "");
    let pages = Folder::new().pipe("scan - --format json", file).exits(0).records();
    assert_eq!(column(&pages, "/grids/0/caption"), ["Puzzle 101 - Medium", "No. 5"]);
    assert_eq!(column(&pages, "/grids/1/caption"), ["Puzzle 102", ""]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_picture_too_large_for_the_memory_costs_only_its_own_record() {
    let folder = Folder::with_photo();
    let image = |side: u32| {
        let entries = format!(
            "/Subtype/Image/Width {side}/Height {side}/BitsPerComponent 1/ColorSpace/DeviceGray"
        );
        stream(&entries, &[0; 64])
    };
    for side in [60_000, 17_000] {
        folder.write(format!("{side}.pdf"), pdf([SCANNED_PAGE, ""], HELVETICA, image(side), ""));
    }
    let mut wide = b"BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0".to_vec();
    wide.extend(
        [17_000_u32, 17_000, 24 << 16 | 1, 0, 0, 0, 0, 0, 0].map(u32::to_le_bytes).concat(),
    );
    folder.write("wide.bmp", wide);
    folder.write("long.jpg", folder.read("photo.jpg"));
    let long = std::fs::File::options().write(true).open(folder.path("long.jpg"));
    long.unwrap().set_len(2 << 30).unwrap();
    let scan = "$SUDOLENS scan 60000.pdf 17000.pdf wide.bmp long.jpg photo.jpg -j 2 --format json";
    let records = folder.shell(&format!("ulimit -v 2000000; {scan}")).exits(2).records();
    assert_eq!(
        column(&records, "/error/code"),
        ["too_large", "", "too_large", "", "too_large", "too_large", ""]
    );
    assert_eq!(records[6]["grids"][0]["givens"], CLASSIC);
}

/// A zlib stream of over 2 GiB of zeros, made by repeating a block.
#[cfg(target_os = "linux")]
fn endless_zeros() -> Vec<u8> {
    let mut packer = flate2::Compress::new(flate2::Compression::best(), false);
    let mut block = Vec::with_capacity(1 << 16);
    packer.compress_vec(&vec![0; 1 << 20], &mut block, flate2::FlushCompress::Full).unwrap();
    [&b"\x78\x9c"[..], &block.repeat(2100), b"\x03\0"].concat()
}

#[cfg(target_os = "linux")]
#[test]
fn a_pdf_stream_that_unpacks_too_far_costs_only_its_own_record() {
    const IMAGE: &str = "/Subtype/Image/Width 9/Height 9/BitsPerComponent 8/ColorSpace/DeviceGray";
    let (folder, zeros) = (Folder::with_photo(), endless_zeros());
    let pack = |data: &[u8]| miniz_oxide::deflate::compress_to_vec_zlib(data, 1);
    let runs = pack(&[129, 0].repeat(17 << 20));
    let wide = [&b"\xff\x4f\xff\x51\0\x29\0\0"[..], &60_000_u32.to_be_bytes().repeat(2)].concat();
    let streams = [
        ("image", stream(&format!("{IMAGE}/Filter/FlateDecode"), &zeros)),
        ("twice", stream(&format!("{IMAGE}/Filter[/FlateDecode/FlateDecode]"), &pack(&zeros))),
        ("runs", stream(&format!("{IMAGE}/Filter[/FlateDecode/RunLengthDecode]"), &runs)),
        ("jpx", stream(&format!("{IMAGE}/Filter/JPXDecode"), &wide)),
        (
            "fax",
            stream(
                &format!("{IMAGE}/Filter/CCITTFaxDecode/DecodeParms<</Columns 300000000>>"),
                &[0; 9],
            ),
        ),
        ("form", stream("/Subtype/Form/BBox[0 0 1 1]/Filter/FlateDecode", &zeros)),
        ("table", stream("/Type/ObjStm/N 1/First 4/Filter/FlateDecode", &zeros)),
    ];
    for (name, stream) in streams {
        let mut file = pdf([SCANNED_PAGE, ""], HELVETICA, stream, "");
        // Without its table of places, a file's other tables are all unpacked as it is opened.
        if name == "table" {
            file.extend(b"startxref\n1\n%%EOF\n");
        }
        folder.write("packed.pdf", file);
        let scan = "ulimit -v 2000000; $SUDOLENS scan packed.pdf photo.jpg -j 2 --format json";
        let records = folder.shell(scan).exits(2).records();
        assert_eq!(records[0]["error"]["code"], "too_large", "{name}");
        assert_eq!(records.last().unwrap()["grids"][0]["givens"], CLASSIC, "{name}");
    }
}

/// Writes `in.pdf`, of one empty page, whose objects are in a table that is packed twice and
/// encrypted with an empty password. The file `filler` is a zlib stream to put in the table's place.
#[cfg(target_os = "linux")]
const ENCRYPTED: &str = r#"
import hashlib, os, struct, zlib
def rc4(key, data):
    box, j, out = list(range(256)), 0, bytearray()
    for i in range(256):
        j = (j + box[i] + key[i % len(key)]) % 256
        box[i], box[j] = box[j], box[i]
    j = 0
    for n, byte in enumerate(data, 1):
        i = n % 256
        j = (j + box[i]) % 256
        box[i], box[j] = box[j], box[i]
        out.append(byte ^ box[(box[i] + box[j]) % 256])
    return bytes(out)
pad = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")
key = hashlib.md5(pad + pad + struct.pack("<i", -4) + b"id").digest()[:5]
objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
    b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]>>"]
table = b"1 0 2 60 3 120".ljust(60) + b"".join(each.ljust(60) for each in objects)
packed = open("filler", "rb").read() if os.path.exists("filler") else zlib.compress(table)
data = rc4(hashlib.md5(key + bytes([4, 0, 0, 0, 0])).digest()[:10], zlib.compress(packed))
file = b"%%PDF-1.5\n4 0 obj\n<</Type/ObjStm/N 3/First 60/Filter[/FlateDecode/FlateDecode]/Length %d>>stream\n%s\nendstream\nendobj\n" % (len(data), data)
rows = [(0, 0, 0), (2, 4, 0), (2, 4, 1), (2, 4, 2), (1, 9, 0), (1, len(file), 0)]
file += b"5 0 obj\n<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>\nendobj\n" % (pad.hex().encode(), rc4(key, pad).hex().encode())
rows = b"".join(struct.pack(">BIB", *row) for row in rows)
file += b"6 0 obj\n<</Type/XRef/Size 6/W[1 4 1]/Root 1 0 R/Encrypt 5 0 R/ID[(id)(id)]/Length 36>>stream\n%s\nendstream\nendobj\nstartxref\n%d\n%%%%EOF\n" % (rows, len(file))
open("in.pdf", "wb").write(file)
"#;

#[cfg(target_os = "linux")]
#[test]
fn an_encrypted_table_that_unpacks_too_far_costs_only_its_own_record() {
    let folder = Folder::with_photo();
    folder.write("encrypt.py", ENCRYPTED);
    let scan = "/usr/bin/python3 encrypt.py; ulimit -v 2000000
        $SUDOLENS scan in.pdf photo.jpg -j 2 --format json";
    assert_eq!(column(&folder.shell(scan).records(), "/status"), ["no_grid", "ok"]);
    folder.write("filler", endless_zeros());
    assert_eq!(column(&folder.shell(scan).exits(2).records(), "/error/code"), ["too_large", ""]);
}

#[test]
fn a_fax_gets_square_pixels() {
    let folder = Folder::with_photo();
    folder
        .shell("convert photo.jpg -resize 200%x100% -density 196x98 -units PixelsPerInch fax.tif")
        .exits(0);
    let record = folder.run("scan fax.tif --format json").exits(0).record();
    assert_eq!([&record["width"], &record["height"]], [1280, 960]);
}

/// A thumbnail with these tags, and then the photo. With a `SubIfd` tag, only that leads to it.
fn behind_a_thumbnail(tags: &[Tag]) -> Vec<u8> {
    let write = |page: u32| {
        let mut file = std::io::Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::new(&mut file).unwrap();
        let mut thumbnail = encoder.new_image::<RGB8>(2, 2).unwrap();
        thumbnail.encoder().write_tag(Tag::NewSubfileType, 1_u32).unwrap();
        tags.iter().for_each(|&tag| thumbnail.encoder().write_tag(tag, page).unwrap());
        thumbnail.write_data(&[0; 12]).unwrap();
        encoder.write_image::<RGB8>(PHOTO.width(), PHOTO.height(), &PHOTO).unwrap();
        file.into_inner()
    };
    let draft = write(0);
    let number = |at: usize| u32::from_ne_bytes(*draft[at..].first_chunk().unwrap());
    let first = number(4) as usize;
    let link = first + 2 + 12 * usize::from(u16::from_ne_bytes([draft[first], draft[first + 1]]));
    let mut file = write(number(link));
    if tags.contains(&Tag::SubIfd) {
        file[link..link + 4].fill(0);
    }
    file
}

#[test]
fn a_thumbnail_is_not_taken_for_the_page() {
    let scan = |tags: &[Tag]| Folder::new().pipe("scan - --format json", behind_a_thumbnail(tags));
    for tags in [&[][..], &[Tag::SubIfd]] {
        let record = scan(tags).exits(0).record();
        assert_eq!([&record["page"], &record["width"]], [&json!(null), &json!(640)]);
    }
    let dng_version = Tag::Unknown(50706);
    scan(&[Tag::SubIfd, dng_version]).exits(2).complains("camera raw");
}
