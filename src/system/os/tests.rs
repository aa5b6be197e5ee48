use std::io::Write;

use super::*;

#[test]
#[cfg(unix)]
fn thread_time_counts_work_and_not_sleep() {
    let pause = std::time::Duration::from_millis(10);
    let time_used = |work: &dyn Fn()| {
        let before = thread_time();
        work();
        thread_time() - before
    };
    // An interrupt may be charged to any one try.
    assert!((0..100).any(|_| time_used(&|| std::thread::sleep(pause)) < pause / 2));
    assert!(
        (0..100).any(|_| !time_used(&|| _ = std::hint::black_box(vec![1_u8; 1 << 18])).is_zero())
    );
}

#[test]
fn a_pipe_tells_how_many_bytes_it_holds_even_after_its_writer_has_gone() {
    let (reader, mut writer) = pipe().unwrap();
    assert_eq!(bytes_waiting(&reader).unwrap(), 0);
    writer.write_all(&[0; 5000]).unwrap();
    drop(writer);
    assert_eq!(bytes_waiting(&reader).unwrap(), 5000);
    assert!(RegularFile::of(&reader).is_none());
}

#[test]
fn a_file_is_the_same_by_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link, other] = ["file", "link", "other"].map(|name| folder.path().join(name));
    std::fs::write(&file, "abc").and(std::fs::write(&other, "abc")).unwrap();
    std::fs::hard_link(&file, &link).unwrap();
    let open = RegularFile::of(&std::fs::File::open(&file).unwrap()).unwrap();
    let identity = |path: &_| RegularFile::at(path).unwrap().map(|file| file.identity);
    assert_eq!((open.len, Some(open.identity)), (3, identity(&link)));
    assert_ne!(Some(open.identity), identity(&other));
    assert_eq!([identity(folder.path()), identity(NULL_DEVICE.as_ref())], [None, None]);
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_be_synced_is_no_failure() {
    let device = open_in_place(NULL_DEVICE.as_ref()).unwrap().unwrap();
    assert!(device.sync_data().is_err() || !cfg!(target_os = "linux"));
    sync(&device).unwrap();
}
