mod faults;
mod forms;
pub(crate) mod spelling;
