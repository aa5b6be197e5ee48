use std::io::Write;
use std::time::Duration;

use super::*;

#[test]
fn thread_time_moves_in_fine_steps() {
    let step = |_| {
        let before = thread_time();
        std::iter::repeat_with(|| thread_time() - before).find(|step| !step.is_zero()).unwrap()
    };
    assert!((0..20).map(step).min().unwrap() < Duration::from_micros(50));
}

#[test]
#[cfg(unix)]
fn thread_time_counts_work_and_not_sleep() {
    let (before, started) = (thread_time(), std::time::Instant::now());
    std::thread::sleep(Duration::from_millis(200));
    assert!(thread_time() - before < Duration::from_millis(100));
    while thread_time() - before < Duration::from_millis(100) {
        assert!(started.elapsed() < Duration::from_secs(120));
    }
    assert!(started.elapsed() > Duration::from_millis(250));
}

#[test]
fn a_pipe_tells_of_its_data_and_its_end() {
    let state = |pipe: &_| (pipe_has_data(pipe), is_ready(pipe).unwrap());
    let (reader, mut writer) = pipe().unwrap();
    assert_eq!(state(&reader), (false, false));
    writer.write_all(&[0; 5000]).unwrap();
    assert_eq!(state(&reader), (true, true));
    assert!(RegularFile::of(&reader).is_none());

    let (closed, _) = pipe().unwrap();
    assert_eq!(state(&closed), (false, true));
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
