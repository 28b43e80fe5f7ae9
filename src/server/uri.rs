//! URIs to paths and back. Clients spell one file's URI in many ways, so files are known by path.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, percent_encode, utf8_percent_encode};
use tower_lsp_server::ls_types::Uri;

use crate::task::normalise;

/// A buffer that is no file is given a folder of its own below this one, which does not exist.
const UNSAVED: &str = "/hornsmith-unsaved";
const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');
const NEVER_RAW: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

pub fn to_path(uri: &Uri) -> PathBuf {
    let decoded: Vec<u8> = percent_decode_str(uri.path().as_str()).collect();
    if !uri.scheme().as_str().eq_ignore_ascii_case("file") {
        let folder =
            percent_encode(&percent_decode_str(uri.as_str()).collect::<Vec<_>>(), NON_ALPHANUMERIC).to_string();
        let name = String::from_utf8_lossy(&decoded).rsplit(['/', '\\', ':']).next().map(str::to_owned);
        let name = name.filter(|name| !name.trim_matches('.').is_empty()).unwrap_or("untitled".into());
        return normalise(&Path::new(UNSAVED).join(folder).join(name));
    }
    let host = uri.authority().map(|authority| authority.host()).filter(|host| !["", "localhost"].contains(host));
    normalise(&from_bytes(if cfg!(windows) { windows_path(host, decoded) } else { decoded }))
}

pub fn from_path(path: &Path) -> Option<Uri> {
    let bytes = path.as_os_str().as_encoded_bytes();
    if cfg!(windows) { windows_uri(bytes) } else { format!("file://{}", percent_encode(bytes, IN_PATH)) }.parse().ok()
}

/// Escapes whatever makes `text` an invalid URI.
pub fn repair(text: &mut String) {
    if text.parse::<Uri>().is_ok() {
        return;
    }
    let escaped = utf8_percent_encode(text, NEVER_RAW).to_string().replace('#', "%23").replace('?', "%3F");
    let is_escape = |at: usize| escaped.get(at + 1..at + 3).is_some_and(|code| u8::from_str_radix(code, 16).is_ok());
    let keep =
        |(at, found): (usize, char)| if found == '%' && !is_escape(at) { "%25".into() } else { found.to_string() };
    *text = escaped.char_indices().map(keep).collect();
}

/// `/c:/a` is `C:\a`, and a host makes a network path.
fn windows_path(host: Option<&str>, mut path: Vec<u8>) -> Vec<u8> {
    match (host, path.as_mut_slice()) {
        (Some(host), _) => drop(path.splice(..0, b"//".iter().copied().chain(percent_decode_str(host)))),
        (None, [b'/', drive, b':', ..]) => {
            drive.make_ascii_uppercase();
            path.remove(0);
        }
        _ => {}
    }
    path.into_iter().map(|byte| if byte == b'/' { b'\\' } else { byte }).collect()
}

fn windows_uri(path: &[u8]) -> String {
    let path: Vec<u8> = path.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }).collect();
    match path.as_slice() {
        [drive, b':', rest @ ..] => format!("file:///{}:{}", char::from(*drive), percent_encode(rest, IN_PATH)),
        network => format!("file:{}", percent_encode(network, IN_PATH)),
    }
}

#[cfg(unix)]
fn from_bytes(bytes: Vec<u8>) -> PathBuf {
    <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into()
}

#[cfg(not(unix))]
fn from_bytes(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&bytes).into_owned().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path_of(text: &str) -> PathBuf {
        let mut text = text.to_owned();
        repair(&mut text);
        to_path(&text.parse().unwrap())
    }

    #[test]
    fn every_spelling_gives_one_path() {
        let path = normalise(Path::new("/a b/é[1] 5%.pl"));
        for spelling in [
            "file:///a b/é[1] 5%.pl",
            "file://localhost/a%20b/%c3%a9%5b1%5d%205%25.pl",
            "FILE:/x/../a b/%C3%A9[1] 5%25.pl",
        ] {
            assert_eq!(path_of(spelling), path, "{spelling}");
        }
        assert_eq!(to_path(&from_path(&path).unwrap()), path);
    }

    #[test]
    fn unsaved_buffers_have_no_neighbours() {
        assert_ne!(path_of("untitled:Untitled-1").parent(), path_of("untitled:Untitled-2").parent());
        assert!(path_of("untitled:..").starts_with(normalise(Path::new(UNSAVED))));
    }

    #[test]
    fn windows_drives_and_shares() {
        assert_eq!(windows_path(None, b"/c:/My Tasks/bk.pl".into()), br"C:\My Tasks\bk.pl");
        assert_eq!(windows_path(Some("host"), b"/share/bk.pl".into()), br"\\host\share\bk.pl");
        assert_eq!(windows_path(Some("wsl%24"), b"/Debian/bk.pl".into()), br"\\wsl$\Debian\bk.pl");
        assert_eq!(windows_uri(br"C:\My Tasks\bk.pl"), "file:///C:/My%20Tasks/bk.pl");
        assert_eq!(windows_uri(br"\\host\share\bk.pl"), "file://host/share/bk.pl");
    }
}
