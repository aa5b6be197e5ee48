#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars>=2.2", "pyarrow>=17", "dask[distributed]>=2025.1"]
# ///
"""`tiltmill distribute`, from a clone and with no Rust."""

import clone

if __name__ == "__main__":
    clone.run("distribute")
