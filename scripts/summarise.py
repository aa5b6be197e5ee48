#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars[rt64]>=2.2", "pyarrow>=17"]
# ///
"""`tiltmill summarise`, from a clone and with no Rust."""

import clone

if __name__ == "__main__":
    clone.run("summarise")
