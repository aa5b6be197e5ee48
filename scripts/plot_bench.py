#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["polars>=1.30", "matplotlib>=3.8"]
# ///
"""`tiltmill plot` for races, from a clone and with no Rust."""

import clone

if __name__ == "__main__":
    clone.run("plot", only="RACE")
