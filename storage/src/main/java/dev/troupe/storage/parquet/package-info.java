/** Reads and writes Parquet files. Read {@code ParquetFormat} first. */
@NullMarked
package dev.troupe.storage.parquet;

import org.jspecify.annotations.NullMarked;
